using System;
using UnityEngine;

namespace Meshkiln
{
    // The shifting origin, and places on the endless grid.
    public sealed partial class KilnTerrainStreamer
    {
        /// <summary>A target that is far away again in this many frames running is not being moved back.</summary>
        const int MostShiftsInARow = 8;

        readonly SceneShift sceneShift = new SceneShift();

        [NonSerialized] int shiftsInARow;

        /// <summary>
        /// Raised once the ground, and what <see cref="ShiftMoves"/> names, have moved by this much in
        /// the world. Add it to every other world position that you keep.
        /// </summary>
        public event Action<Vector3> OriginShifted;

        /// <summary>What is on show, or will be at the end of this frame.</summary>
        TerrainDesc Land => chunks == null || isDirty ? Argument.NotNull(Description, nameof(Description)) : chunks.Land;

        /// <summary>The place on the endless grid of a point in the world.</summary>
        public GridPoint WorldToGrid(Vector3 position) => GridPoint.At(Land, transform.InverseTransformPoint(position));

        /// <summary>Where a place on the endless grid is in the world, until the next shift.</summary>
        public Vector3 GridToWorld(GridPoint point) => transform.TransformPoint(point.ToLocal(Land));

        /// <summary>
        /// The world's Y of the ground below or above a point, on the triangles of a chunk that has
        /// every vertex, whether or not that chunk is loaded.
        /// </summary>
        public float HeightAt(Vector3 position)
        {
            var (land, local) = (Land, transform.InverseTransformPoint(position));
            var point = GridPoint.At(land, local);
            var cell = new TerrainWindow { Column = point.Column, Row = point.Row, Columns = 1, Rows = 1 };
            Span<float> corners = stackalloc float[4];
            Workbench.For<TerrainDesc>().Mesh.GetTerrainHeights(land, cell, corners);
            var (first, right, forward, last) = (corners[0], corners[1], corners[2], corners[3]);
            var (x, z) = (point.Offset.x / land.CellSize, point.Offset.z / land.CellSize);
            local.y = x + z <= 1
                ? first + (right - first) * x + (forward - first) * z
                : last + (forward - last) * (1 - x) + (right - last) * (1 - z);
            return transform.TransformPoint(local).y;
        }

        void ShiftIfFar()
        {
            var target = Followed;
            if (shiftsInARow > MostShiftsInARow || transform.IsChildOf(target)) return;
            var away = transform.InverseTransformVector(target.position);
            var isFar = ShiftDistance > 0 && new Vector3(away.x, 0, away.z).magnitude > ShiftDistance;
            var (land, rings) = (chunks.Land, chunks.Rings);
            var (acrossX, acrossZ) = (Math.Round(away.x / rings.Width), Math.Round(away.z / rings.Depth));
            shiftsInARow = isFar && (acrossX != 0 || acrossZ != 0) ? shiftsInARow + 1 : 0;
            if (shiftsInARow == 0) return;
            if (shiftsInARow > MostShiftsInARow)
            {
                Fail("terrain: the target does not come back when the origin shifts, so shifting has stopped. "
                    + "Move it in a listener of OriginShifted, or set ShiftDistance to 0");
                return;
            }

            var (columns, rows) = ((long)acrossX * land.Columns, (long)acrossZ * land.Rows);
            chunks.ShiftOrigin(columns, rows);
            if (Description != null) (Description.OriginColumn, Description.OriginRow) = (land.OriginColumn, land.OriginRow);
            var offset = -transform.TransformVector(new Vector3((float)(acrossX * rings.Width), 0, (float)(acrossZ * rings.Depth)));
            sceneShift.Move(ShiftMoves, offset, target, transform, chunks.Root);
            Listeners.Tell(OriginShifted, offset, this);
            Physics.SyncTransforms();
        }
    }
}
