using UnityEngine;

namespace Meshkiln
{
    /// <summary>Where a ray met a block.</summary>
    public readonly struct VoxelHit
    {
        /// <summary>The block's cell.</summary>
        public readonly Vector3Int Cell;

        /// <summary>The step from the cell back out through the face that was hit. Zero if the ray began in it.</summary>
        public readonly Vector3Int Normal;

        /// <summary>The cell's value.</summary>
        public readonly int Value;

        /// <summary>From the ray's origin to <see cref="Point"/>.</summary>
        public readonly float Distance;

        /// <summary>Where the ray enters the cell.</summary>
        public readonly Vector3 Point;

        internal VoxelHit(Vector3Int cell, Vector3Int normal, int value, float distance, Vector3 point) =>
            (Cell, Normal, Value, Distance, Point) = (cell, normal, value, distance, point);
    }
}
