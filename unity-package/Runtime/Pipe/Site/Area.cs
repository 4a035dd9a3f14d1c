using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A rectangle of the world, as seen from above.</summary>
    readonly struct Area
    {
        public readonly float MinX, MinZ, MaxX, MaxZ;

        Area(float minX, float minZ, float maxX, float maxZ) => (MinX, MinZ, MaxX, MaxZ) = (minX, minZ, maxX, maxZ);

        public static Area Around(Vector3 point, float reach = 0) => new Area(point.x, point.z, point.x, point.z).Grown(reach);

        public static Area Under(Collider collider) => Around(collider.bounds.min).With(Around(collider.bounds.max));

        public Area Grown(float margin) => new Area(MinX - margin, MinZ - margin, MaxX + margin, MaxZ + margin);

        public Area With(Area other) => new Area(
            Math.Min(MinX, other.MinX), Math.Min(MinZ, other.MinZ), Math.Max(MaxX, other.MaxX), Math.Max(MaxZ, other.MaxZ));

        public bool Overlaps(Area other) => MinX <= other.MaxX && other.MinX <= MaxX && MinZ <= other.MaxZ && other.MinZ <= MaxZ;
    }
}
