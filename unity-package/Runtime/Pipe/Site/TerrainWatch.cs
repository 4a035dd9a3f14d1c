using UnityEngine;

namespace Meshkiln
{
    /// <summary>Remembers the terrain that pipes were laid on, or that there was none.</summary>
    readonly struct TerrainWatch
    {
        readonly KilnTerrain terrain;
        readonly int revision;
        readonly Matrix4x4 placement;

        public TerrainWatch(KilnTerrain watched) => (terrain, revision, placement) =
            watched != null ? (watched, watched.Revision, watched.transform.localToWorldMatrix) : default;

        public bool StillSees(KilnTerrain current)
        {
            var now = new TerrainWatch(current);
            return ReferenceEquals(now.terrain, terrain) && now.revision == revision && now.placement.Equals(placement);
        }
    }
}
