using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>Makes a terrain.</summary>
        public static Mesh Terrain(TerrainDesc desc) => NewMesh(Build(desc), "Terrain");

        /// <summary>Refills <paramref name="mesh"/> with a terrain.</summary>
        public static bool Terrain(TerrainDesc desc, Mesh mesh) => Refill(Build(desc), mesh);

        static Workbench Build(TerrainDesc desc)
        {
            var bench = Workbench.For<TerrainDesc>();
            bench.Mesh.Build(desc);
            return bench;
        }
    }
}
