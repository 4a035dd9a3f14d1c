using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnScene
    {
        /// <summary>
        /// As <see cref="KilnMesh.Unwrap"/>, for each mesh, in a square of its own. The atlas has the charts
        /// of all, their mean fill, and the least density and the greatest resolution among them.
        /// </summary>
        public LightmapAtlas Unwrap(UnwrapDesc desc = null)
        {
            using var scene = Lease();
            var native = (desc ?? new UnwrapDesc()).ToNative();
            mk_atlas atlas;
            mk_error error;
            Status.Check(mk_scene_unwrap(scene.Pointer, &native, &atlas, (nuint)sizeof(mk_atlas), &error), &error);
            return new LightmapAtlas(atlas);
        }
    }
}
