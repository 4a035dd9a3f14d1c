using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>As <see cref="KilnMesh.Unwrap"/>, on a readable Mesh of triangles, in place. It fills <c>uv2</c>.</summary>
        public static LightmapAtlas Unwrap(Mesh mesh, UnwrapDesc desc = null) => Edit(mesh, copy => copy.Unwrap(desc));
    }
}
