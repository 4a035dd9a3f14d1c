using UnityEngine;

namespace Meshkiln
{
    /// <summary>Where a ray met a block.</summary>
    public readonly struct VoxelHit
    {
        /// <summary>The block's cell.</summary>
        public Vector3Int Cell { get; }

        /// <summary>The step from the cell back out through the face that was hit. Zero if the ray began in it.</summary>
        public Vector3Int Normal { get; }

        /// <summary>The cell's value.</summary>
        public int Value { get; }

        /// <summary>From the ray's origin to <see cref="Point"/>.</summary>
        public float Distance { get; }

        /// <summary>Where the ray enters the cell.</summary>
        public Vector3 Point { get; }

        internal VoxelHit(Vector3Int cell, Vector3Int normal, int value, float distance, Vector3 point) =>
            (Cell, Normal, Value, Distance, Point) = (cell, normal, value, distance, point);
    }
}
