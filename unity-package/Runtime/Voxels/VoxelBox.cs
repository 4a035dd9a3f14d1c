using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>A box of cells.</summary>
    public readonly struct VoxelBox
    {
        /// <summary>Its first cell.</summary>
        public readonly Vector3Int Min;

        /// <summary>Its cells along each axis.</summary>
        public readonly Vector3Int Size;

        /// <summary>The box of <paramref name="size"/> cells from <paramref name="min"/> on.</summary>
        public VoxelBox(Vector3Int min, Vector3Int size) => (Min, Size) = (min, size);

        /// <summary>
        /// Covers an array's blocks with merged boxes that do not overlap, for colliders, and gives how many. Those
        /// that are passable in <paramref name="desc"/> are left out. An array that is null or too short is replaced.
        /// </summary>
        public static unsafe int Cover<TCell>(ReadOnlySpan<TCell> cells, Vector3Int size, ref VoxelBox[] boxes, VoxelDesc desc = null)
            where TCell : unmanaged
        {
            Plugin.Require();
            var passable = NativeVoxels.Passable(desc);
            for (boxes ??= Array.Empty<VoxelBox>(); ;)
            {
                nuint count;
                mk_error error;
                fixed (TCell* data = cells)
                fixed (uint* values = passable)
                fixed (VoxelBox* found = boxes)
                {
                    var grid = NativeVoxels.Grid(data, cells.Length, size);
                    var status = mk_voxel_get_boxes(&grid, values, (nuint)passable.Length, (mk_voxel_box*)found, (nuint)boxes.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref boxes)) return (int)count;
                }
            }
        }
    }
}
