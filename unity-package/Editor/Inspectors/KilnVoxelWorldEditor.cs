using System.Linq;
using UnityEditor;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnVoxelWorld)), CanEditMultipleObjects]
    sealed class KilnVoxelWorldEditor : ChunksEditor<KilnVoxelWorld>
    {
        /// <summary>The world picks the first two itself, and takes only heights from its terrain.</summary>
        static readonly string[] Hidden =
        {
            "Description.Lod", "Description.FirstCell", "Terrain.FlatShading", "Terrain.MaxError",
            "Terrain.Lod", "Terrain.NeighborLods", "Terrain.UVScale", "Terrain.Layers",
        };

        protected override string CollidersLabel => "Box Colliders";

        protected override bool Shows(string propertyPath) => propertyPath switch
        {
            nameof(KilnVoxelWorld.Terrain) or nameof(KilnVoxelWorld.Strata) => Components.Any(it => it.StartFrom == VoxelWorldStart.Terrain),
            nameof(KilnVoxelWorld.File) => Components.Any(it => it.StartFrom == VoxelWorldStart.File),
            _ => !Hidden.Contains(propertyPath),
        };

        protected override (string Error, int Pending, (int Chunks, int Colliders, long Triangles) Counts) StatusOf(KilnVoxelWorld world) =>
            (world.Error, world.PendingCount, world.Counts);
    }
}
