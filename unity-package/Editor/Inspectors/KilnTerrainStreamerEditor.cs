using UnityEditor;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnTerrainStreamer)), CanEditMultipleObjects]
    sealed class KilnTerrainStreamerEditor : ChunksEditor<KilnTerrainStreamer>
    {
        protected override string CollidersLabel => "With Colliders";

        // The streamer picks the levels of detail itself.
        protected override bool Shows(string propertyPath) => propertyPath is not ("Description.Lod" or "Description.NeighborLods");

        protected override (string Error, int Pending, (int Chunks, int Colliders, long Triangles) Counts) StatusOf(KilnTerrainStreamer streamer) =>
            (streamer.Error, streamer.PendingCount, streamer.Counts);

        protected override void DrawOwnControls() => LayerPreset.Draw<KilnTerrainStreamer>(targets, it => it.Description, it => it.MarkDirty());
    }
}
