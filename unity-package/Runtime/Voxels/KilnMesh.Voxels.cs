using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>
        /// Builds the exposed faces of <c>cells[y, z, x]</c>, in which 0 is empty: position, normal,
        /// tangent, colour, UV0 and UV2. The cells are read in place.
        /// </summary>
        public void Build(int[,,] cells, VoxelDesc desc = null)
        {
            var size = VoxelGrid.SizeOf(cells);
            fixed (int* data = cells) Build(new ReadOnlySpan<int>(data, cells.Length), size, desc);
        }

        /// <summary>Builds the exposed faces of a grid.</summary>
        public void Build(VoxelGrid grid, VoxelDesc desc = null) =>
            Build(new ReadOnlySpan<int>(Argument.NotNull(grid, nameof(grid)).Cells), grid.Size, desc);

        /// <summary>
        /// Builds the exposed faces of cells of 1, 2 or 4 bytes, in which X runs fastest, then Z,
        /// then Y.
        /// </summary>
        public void Build<TCell>(ReadOnlySpan<TCell> cells, Vector3Int size, VoxelDesc desc = null)
            where TCell : unmanaged
        {
            desc ??= VoxelDesc.Defaults;
            using var mesh = Lease();
            mk_voxel_desc native;
            mk_voxel_desc_init(&native, (nuint)sizeof(mk_voxel_desc));
            mk_voxel_grid grid;
            mk_voxel_grid_init(&grid, (nuint)sizeof(mk_voxel_grid));
            grid.bytes_per_cell = (uint)sizeof(TCell);
            grid.cells_bytes = (nuint)cells.Length * (nuint)sizeof(TCell);
            (grid.size_x, grid.size_y, grid.size_z) = (size.x, size.y, size.z);
            native.voxel_size = desc.VoxelSize.ToNative();
            native.offset = desc.Offset.ToNative();
            native.greedy = desc.Greedy.ToNative();
            var palette = new ReadOnlySpan<Color32>(desc.Palette);
            native.palette_count = (nuint)palette.Length;
            fixed (TCell* data = cells)
            fixed (Color32* colors = palette)
            {
                grid.cells = data;
                native.palette = (byte*)colors;
                mk_error error;
                Status.Check(mk_voxel_build(mesh.Pointer, &grid, &native, &error), &error);
            }
        }
    }
}
