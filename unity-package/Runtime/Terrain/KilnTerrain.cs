using UnityEngine;

namespace Meshkiln
{
    /// <summary>Shows hills from noise.</summary>
    [AddComponentMenu("Meshkiln/Kiln Terrain")]
    public sealed partial class KilnTerrain : KilnBehaviour
    {
        /// <summary>What to build.</summary>
        public TerrainDesc Description = new TerrainDesc();

        private protected override void Build(KilnMesh target) => target.Build(Description);

        private protected override Recipe Snapshot() => Recipe.Terrain(Description);
    }
}
