using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A place on the endless grid, which a shift of the origin does not change. Save these.</summary>
    [Serializable]
    public struct GridPoint
    {
        /// <summary>The cell along X.</summary>
        [Tooltip("The cell along X.")]
        public long Column;

        /// <summary>The cell along Z.</summary>
        [Tooltip("The cell along Z.")]
        public long Row;

        /// <summary>From that cell's first corner at a height of 0, in metres.</summary>
        [Tooltip("From that cell's first corner at a height of 0, in metres.")]
        public Vector3 Offset;

        /// <summary><paramref name="local"/> counts from the description's origin.</summary>
        internal static GridPoint At(TerrainDesc land, Vector3 local)
        {
            double cell = land.CellSize;
            var (columns, rows) = (Math.Floor(local.x / cell), Math.Floor(local.z / cell));
            return new GridPoint
            {
                Column = land.OriginColumn + (long)columns,
                Row = land.OriginRow + (long)rows,
                Offset = new Vector3((float)(local.x - columns * cell), local.y, (float)(local.z - rows * cell)),
            };
        }

        internal readonly Vector3 ToLocal(TerrainDesc land) => new Vector3(
            (float)((Column - land.OriginColumn) * (double)land.CellSize + Offset.x),
            Offset.y,
            (float)((Row - land.OriginRow) * (double)land.CellSize + Offset.z));
    }
}
