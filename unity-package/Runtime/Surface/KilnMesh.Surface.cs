using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        const int MaxSurfaceParameters = 256;

        SurfaceRecord surface;

        /// <summary>Null unless the last good build was a surface. Another generator's changes the topology number.</summary>
        internal SurfaceRecord Surface => surface != null && surface.Topology == Info.Topology ? surface : null;

        /// <summary>
        /// Builds a surface: position, normal, tangent and UV0. Where the formula is undefined or
        /// infinite, the triangles are left out, with a warning. With a
        /// <see cref="SurfaceDesc.Source"/> to displace, it is for the main thread.
        /// </summary>
        public void Build(SurfaceDesc desc) => Build(desc, addedTime: 0);

        internal void Build(SurfaceDesc desc, float addedTime) =>
            Build(desc, addedTime, SourceMesh.Of(Argument.NotNull(desc, nameof(desc))));

        /// <summary><paramref name="copy"/> stands for <see cref="SurfaceDesc.Source"/>, on any thread.</summary>
        internal void Build(SurfaceDesc desc, float addedTime, SourceMesh copy)
        {
            var source = desc.Kind != SurfaceKind.Displacement ? null : copy?.Native ?? desc.KilnSource;
            BuildSurface(desc, addedTime, source);
            (surface ??= new SurfaceRecord()).Note(this, desc, copy);
        }

        void BuildSurface(SurfaceDesc desc, float addedTime, KilnMesh source)
        {
            using var mesh = Lease();
            using var displaced = source == null ? default : source.Lease();
            using var formula = new Utf8(desc.Function == null ? desc.Formula : "", nameof(desc.Formula));
            var native = ToNative(desc);
            native.time += addedTime;
            native.formula = formula.Pointer;
            native.source = displaced.Pointer;

            // The library refuses a longer list before it reads any of it.
            var room = Math.Min((int)native.parameter_count, MaxSurfaceParameters);
            var names = stackalloc Utf8[room];
            var values = stackalloc float[room];
            native.parameter_names = (byte**)names;
            native.parameter_values = values;
            var filled = 0;
            var callback = new SurfaceCallback(desc.Function, desc.Kind);
            try
            {
                if (desc.Function != null)
                {
                    native.function = (void*)SurfaceCallback.Pointer;
                    native.function_user = &callback;
                }
                for (; filled < room; filled++)
                {
                    var parameter = desc.Parameters[filled];
                    names[filled] = new Utf8(parameter.Name, nameof(parameter.Name));
                    values[filled] = parameter.Value;
                }
                mk_error error;
                Status.Check(mk_surface_build(mesh.Pointer, &native, &error), &error);
            }
            finally
            {
                callback.Dispose();
                while (filled > 0) names[--filled].Dispose();
            }
        }

        static mk_surface_desc ToNative(SurfaceDesc desc)
        {
            mk_surface_desc native;
            mk_surface_desc_init(&native, (nuint)sizeof(mk_surface_desc));
            native.kind = (uint)desc.Kind;
            native.time = desc.Time;
            (native.cells_x, native.cells_y, native.cells_z) = (desc.CellsX, desc.CellsY, desc.CellsZ);
            (native.size_x, native.size_y, native.size_z) = (desc.SizeX, desc.SizeY, desc.SizeZ);
            (native.u_range[0], native.u_range[1]) = (desc.URange.x, desc.URange.y);
            (native.v_range[0], native.v_range[1]) = (desc.VRange.x, desc.VRange.y);
            native.upright = desc.Upright.ToNative();
            native.parameter_count = (nuint)(desc.Parameters?.Count ?? 0);
            return native;
        }
    }
}
