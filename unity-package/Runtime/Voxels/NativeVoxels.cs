using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>Converts grids, descriptions and blocks to the C ABI's. The caller pins the arrays.</summary>
    static unsafe class NativeVoxels
    {
        [ThreadStatic] static uint[] passable;

        public static mk_voxel_grid Grid<TCell>(TCell* cells, int count, Vector3Int size) where TCell : unmanaged
        {
            if (typeof(TCell) == typeof(float) || typeof(TCell) == typeof(double))
                throw Argument.Invalid($"voxels: the cells are of {typeof(TCell).Name}; they must be whole numbers");
            mk_voxel_grid grid;
            mk_voxel_grid_init(&grid, (nuint)sizeof(mk_voxel_grid));
            grid.cells = cells;
            (grid.bytes_per_cell, grid.cells_bytes) = (sizeof(TCell), (nuint)count * (nuint)sizeof(TCell));
            (grid.size_x, grid.size_y, grid.size_z) = (size.x, size.y, size.z);
            return grid;
        }

        public static mk_voxel_desc Desc(VoxelDesc desc, Color32* palette, mk_block_type* blocks)
        {
            mk_voxel_desc native;
            mk_voxel_desc_init(&native, (nuint)sizeof(mk_voxel_desc));
            native.palette = (byte*)palette;
            native.blocks = blocks;
            (native.palette_count, native.block_count) = ((nuint)(desc.Palette?.Length ?? 0), (nuint)(desc.Blocks?.Count ?? 0));
            (native.voxel_size, native.offset) = (desc.VoxelSize.ToNative(), desc.Offset.ToNative());
            *(Vector3Int*)native.first_cell = desc.FirstCell;
            (native.greedy, native.watertight) = (desc.Greedy.ToNative(), desc.Watertight.ToNative());
            (native.occlusion, native.lod) = (desc.Occlusion.ToNative(), desc.Lod);
            *(Vector2Int*)native.atlas = desc.Atlas;
            return native;
        }

        /// <summary>The values of the passable blocks, until the thread's next call.</summary>
        public static ReadOnlySpan<uint> Passable(VoxelDesc desc)
        {
            var (total, count) = (desc?.Blocks?.Count ?? 0, 0);
            if (passable == null || passable.Length < total) passable = new uint[total];
            for (var i = 0; i < total; i++)
                if (desc.Blocks[i] is { Passable: true }) passable[count++] = (uint)(i + 1);
            return passable.AsSpan(0, count);
        }

        /// <summary>A description's blocks, in an array that the thread uses again once this is disposed.</summary>
        public readonly ref struct Blocks
        {
            // It is taken out while in use, since a progress callback may start another build.
            [ThreadStatic] static mk_block_type[] idle;

            public readonly mk_block_type[] Types;

            public Blocks(VoxelDesc desc)
            {
                var count = desc.Blocks?.Count ?? 0;
                (Types, idle) = (idle != null && idle.Length >= count ? idle : new mk_block_type[count], null);
                for (var i = 0; i < count; i++) Types[i] = Convert(desc.Blocks[i] ?? throw Refusal(i, "is null"), i);
            }

            public void Dispose() => idle = Types;

            static mk_block_type Convert(BlockType block, int index)
            {
                const int FaceCount = 6;
                var native = new mk_block_type { kind = (uint)block.Kind };
                var (colors, tiles) = ((IntPtr)native.colors, (IntPtr)native.tiles);
                void Paint(BlockSide side, Color32 color, int tile)
                {
                    if ((uint)side >= FaceCount) throw Refusal(index, $"has a face whose Side is {side}");
                    if (tile < 0) throw Refusal(index, $"has the tile {tile}; it must be at least 0");
                    (((Color32*)colors)[(int)side], ((int*)tiles)[(int)side]) = (color, tile);
                }
                for (var side = BlockSide.Left; side <= BlockSide.Front; side++)
                    Paint(side, block.Color, side == BlockSide.Top ? block.TopTile : side == BlockSide.Bottom ? block.BottomTile : block.SideTile);
                for (var i = 0; i < block.Faces?.Count; i++) Paint(block.Faces[i].Side, block.Faces[i].Color, block.Faces[i].Tile);
                return native;
            }

            static MeshkilnException Refusal(int index, string cause) =>
                Argument.Invalid($"voxels: Blocks[{index}] {cause}");
        }
    }
}
