using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>
        /// Joins the vertices of each submesh that are at one place and look alike. Unused vertices go,
        /// and so do triangles and lines with two corners at one place.
        /// </summary>
        public void Weld(WeldDesc desc = null)
        {
            desc ??= new WeldDesc();
            using var mesh = LeaseToEdit();
            mk_weld_desc native;
            mk_weld_desc_init(&native, (nuint)sizeof(mk_weld_desc));
            native.distance = desc.Distance;
            native.crease_angle = desc.CreaseAngle;
            native.keep_seams = desc.KeepSeams.ToNative();
            mk_error error;
            Status.Check(mk_mesh_weld(mesh.Pointer, &native, &error), &error);
        }

        /// <summary>Removes the triangles that matter least. None flips, and no submesh is emptied.</summary>
        /// <returns>
        /// The error: no vertex of the source is further than this from the result, and no border or
        /// seam has moved further. A loose piece that small may vanish.
        /// </returns>
        public float Simplify(SimplifyDesc desc = null)
        {
            desc ??= new SimplifyDesc();
            using var mesh = LeaseToEdit();
            mk_simplify_desc native;
            mk_simplify_desc_init(&native, (nuint)sizeof(mk_simplify_desc));
            native.share = desc.Share;
            native.triangles = desc.Triangles;
            native.max_error = desc.MaxError;
            native.lock_borders = desc.LockBorders.ToNative();
            float deviation;
            mk_error error;
            Status.Check(mk_mesh_simplify(mesh.Pointer, &native, &deviation, &error), &error);
            return deviation;
        }

        /// <summary>The library must first hear of a displaced Mesh's submeshes, which only this side knows.</summary>
        Lease<mk_mesh> LeaseToEdit()
        {
            if (Surface?.SubmeshEnds is { } ends) SetSubmeshes(ends);
            return Lease();
        }

        void SetSubmeshes(int[] ends)
        {
            var counts = new uint[ends.Length];
            for (var i = 0; i < ends.Length; i++) counts[i] = (uint)(ends[i] - (i == 0 ? 0 : ends[i - 1]));
            using var mesh = Lease();
            mk_error error;
            fixed (uint* first = counts)
                Status.Check(mk_mesh_set_submeshes(mesh.Pointer, first, (nuint)counts.Length, &error), &error);
        }
    }
}
