using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// What a chunk needs at each distance from the target, in the component's metres. A chunk keeps
    /// what it has for a little longer, so that a target on a border does not make it flicker.
    /// </summary>
    readonly struct WorldRanges
    {
        const float SlackInCells = 4;

        readonly Vector3 cell, offset;
        readonly float view, detail, solid;

        public WorldRanges(VoxelDesc desc, float view, float detail, float solid)
        {
            this.view = Argument.Amount(view, "voxel world: ViewDistance");
            this.detail = Argument.Amount(detail, "voxel world: DetailDistance");
            this.solid = Argument.Amount(solid, "voxel world: ColliderDistance");
            (cell, offset) = (desc.VoxelSize, desc.Offset);
            Slack = SlackInCells * Math.Min(Math.Abs(cell.x), Math.Min(Math.Abs(cell.y), Math.Abs(cell.z)));
        }

        /// <summary>Also how far the target moves before all chunks are looked at again.</summary>
        public float Slack { get; }

        /// <summary>From a point to the nearest point of a chunk.</summary>
        public float Distance(Vector3 point, Vector3Int chunk)
        {
            const float Side = VoxelWorld.ChunkSide;
            static float Gap(float place, int index, float size) =>
                Math.Max(Math.Abs(place - (index * Side + (Side - 1) / 2) * size) - Side / 2 * Math.Abs(size), 0);
            point -= offset;
            return new Vector3(Gap(point.x, chunk.x, cell.x), Gap(point.y, chunk.y, cell.y), Gap(point.z, chunk.z, cell.z)).magnitude;
        }

        public bool IsInView(float distance, bool wasInView) => distance <= view + (wasInView ? Slack : 0) || IsSolid(distance, wasInView);

        // The target may be a slack nearer than when the distance was measured.
        public bool IsSolid(float distance, bool wasSolid) => solid > 0 && distance <= solid + (wasSolid ? 2 : 1) * Slack;

        /// <summary>Chunks with colliders show every cell, so that the two agree.</summary>
        public int LodAt(float distance)
        {
            var lod = 0;
            if (IsSolid(distance, wasSolid: true)) return lod;
            for (var reach = detail; distance > reach && lod < VoxelDesc.MaxLod; reach *= 2) lod++;
            return lod;
        }

        public bool Suits(int lod, float distance) => lod <= LodAt(distance) && lod >= LodAt(distance - Slack);
    }
}
