using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>
        /// Gives the mesh lightmap UVs in UV1: within 0..1, with no overlaps, padded, and of even density.
        /// Vertices are split along the seams. Triangles keep their order and their submeshes.
        /// </summary>
        public LightmapAtlas Unwrap(UnwrapDesc desc = null)
        {
            using var mesh = Lease();
            var native = (desc ?? new UnwrapDesc()).ToNative();
            var displaced = Surface;
            mk_atlas atlas;
            mk_error error;
            Status.Check(mk_mesh_unwrap(mesh.Pointer, &native, &atlas, (nuint)sizeof(mk_atlas), &error), &error);
            displaced?.KeepThrough(Info.Topology);
            return new LightmapAtlas(atlas);
        }
    }
}
