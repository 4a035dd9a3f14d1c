using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>
    /// A mesh in native memory that any generator can build, again and again. Keep it: a rebuild
    /// reuses its memory. A failed build leaves the last good one. It works on any thread, one at
    /// a time.
    /// </summary>
    public sealed unsafe partial class KilnMesh : IDisposable
    {
        readonly MeshHandle handle = new MeshHandle();

        /// <summary>What the last good build made.</summary>
        public MeshInfo Info
        {
            get
            {
                using var mesh = Lease();
                mk_mesh_info info;
                Status.CheckQuery(mk_mesh_get_info(mesh.Pointer, &info, (nuint)sizeof(mk_mesh_info)));
                return new MeshInfo(info);
            }
        }

        /// <summary>Takes a copy of <paramref name="options"/> for the builds to come.</summary>
        public void SetOptions(KilnOptions options)
        {
            using var mesh = Lease();
            var native = Argument.NotNull(options, nameof(options)).ToNative(handle);
            mk_error error;
            Status.Check(mk_mesh_set_options(mesh.Pointer, &native, &error), &error);
            handle.Options = options.Copy();
        }

        /// <summary>Describes one submesh.</summary>
        public SubmeshInfo GetSubmesh(int index)
        {
            using var mesh = Lease();
            mk_submesh submesh;
            mk_error error;
            var size = (nuint)sizeof(mk_submesh);
            Status.Check(mk_mesh_get_submesh(mesh.Pointer, (uint)index, &submesh, size, &error), &error);
            return new SubmeshInfo(submesh);
        }

        /// <summary>What the last good build had to say.</summary>
        public string[] GetWarnings()
        {
            using var mesh = Lease();
            var warnings = new string[Info.WarningCount];
            for (var i = 0; i < warnings.Length; i++) warnings[i] = Utf8.Read(Warning(mesh.Pointer, i));
            return warnings;
        }

        /// <summary>Frees the native memory.</summary>
        public void Dispose() => handle.Dispose();

        internal Lease<mk_mesh> Lease() => new Lease<mk_mesh>(handle);

        /// <summary>Gives <paramref name="known"/> itself, and makes no garbage, if they are still the warnings.</summary>
        internal string[] RefreshWarnings(string[] known)
        {
            using var mesh = Lease();
            if (known?.Length != Info.WarningCount) return GetWarnings();
            for (var i = 0; i < known.Length; i++)
                if (!Utf8.IsAsciiOf(Warning(mesh.Pointer, i), known[i])) return GetWarnings();
            return known;
        }

        static byte* Warning(mk_mesh* mesh, int index)
        {
            byte* text;
            mk_error error;
            Status.Check(mk_mesh_get_warning(mesh, (uint)index, &text, &error), &error);
            return text;
        }

        sealed class MeshHandle : Handle
        {
            public MeshHandle() => SetHandle((IntPtr)mk_mesh_create());

            protected override void Destroy() => mk_mesh_destroy((mk_mesh*)handle);
        }
    }
}
