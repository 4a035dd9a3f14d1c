using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>Makes a formula's surface.</summary>
        public static Mesh Surface(SurfaceDesc desc) => NewMesh(Build(desc), "Surface");

        /// <summary>Refills <paramref name="mesh"/> with a formula's surface. Good for every frame.</summary>
        public static bool Surface(SurfaceDesc desc, Mesh mesh) => Refill(Build(desc), mesh);

        /// <summary>
        /// Makes the next displacement of <paramref name="source"/> read it again. Call it after you
        /// have edited that mesh.
        /// </summary>
        public static void MarkSourceDirty(Mesh source) => SourceMesh.Forget(Argument.NotNull(source, nameof(source)));

        static Workbench Build(SurfaceDesc desc)
        {
            var bench = Workbench.For<SurfaceDesc>();
            bench.Mesh.Build(desc);
            return bench;
        }
    }
}
