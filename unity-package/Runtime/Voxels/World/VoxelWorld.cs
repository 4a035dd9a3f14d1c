using System;
using System.Collections.Generic;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>
    /// A sparse world of cells in native memory, from 0 for empty to 65,535. It counts in cells, and
    /// (x, y, z) is a cell's centre. An edit that throws has changed nothing. Many threads may read
    /// it at once, while none edits it.
    /// </summary>
    public sealed unsafe partial class VoxelWorld : IDisposable
    {
        /// <summary>The cells along a side of a chunk.</summary>
        public const int ChunkSide = MK_VOXEL_CHUNK_SIDE;

        /// <summary>The most columns of one terrain: their heights take 256 MB.</summary>
        const long MaxTerrainColumns = 1 << 26;

        readonly WorldHandle handle = new WorldHandle();

        /// <summary>Whether a <see cref="KilnVoxelWorld"/> takes its changed chunks, and frees it.</summary>
        internal bool IsShown;

        /// <summary>The memory that the cells take.</summary>
        public long MemoryUsed => (long)GetInfo().bytes;

        /// <summary>The most that <see cref="MemoryUsed"/> may be: 1 GiB at first. An edit or a file that needs more is refused.</summary>
        public long MemoryBudget
        {
            get => (long)GetInfo().budget;
            set
            {
                if (value < 0) throw Argument.Invalid($"voxel world: MemoryBudget is {value}; it must be at least 0");
                using var world = Lease();
                mk_error error;
                Status.Check(mk_voxel_world_set_budget(world.Pointer, (nuint)Math.Min((ulong)value, ~(nuint)0), &error), &error);
            }
        }

        /// <summary>A cell's value.</summary>
        public int this[Vector3Int cell]
        {
            get
            {
                using var world = Lease();
                uint value;
                mk_error error;
                Status.Check(mk_voxel_world_get(world.Pointer, cell.x, cell.y, cell.z, &value, &error), &error);
                return (int)value;
            }
            set
            {
                using var world = Lease();
                mk_error error;
                Status.Check(mk_voxel_world_set(world.Pointer, cell.x, cell.y, cell.z, Checked(value), &error), &error);
            }
        }

        /// <summary>Gives <paramref name="value"/> to <paramref name="size"/> cells from <paramref name="min"/> on.</summary>
        public void FillBox(Vector3Int min, Vector3Int size, int value)
        {
            using var world = Lease();
            var box = new VoxelBox(min, size);
            mk_error error;
            Status.Check(mk_voxel_world_fill_box(world.Pointer, (mk_voxel_box*)&box, Checked(value), &error), &error);
        }

        /// <summary>Gives <paramref name="value"/> to the cells whose centre is within <paramref name="radius"/>.</summary>
        public void FillSphere(Vector3 center, float radius, int value)
        {
            using var world = Lease();
            var native = center.ToNative();
            mk_error error;
            Status.Check(mk_voxel_world_fill_sphere(world.Pointer, &native, radius, Checked(value), &error), &error);
        }

        /// <summary>
        /// Lays a column of cells for each cell of a terrain, from <paramref name="origin"/> up. Heights count
        /// in the terrain's CellSize. The strata run from the surface down, and cells above it stay.
        /// </summary>
        public void FillTerrain(TerrainDesc terrain, Vector3Int origin, IReadOnlyList<Stratum> strata)
        {
            var window = TerrainWindow.Of(terrain);
            var (columns, rows) = (Math.Max(window.Columns, 0), Math.Max(window.Rows, 0));
            if ((columns + 1L) * (rows + 1L) > 2 * MaxTerrainColumns || (long)columns * rows > MaxTerrainColumns)
            {
                throw new MeshkilnException(
                    ErrorCode.TooLarge,
                    $"voxel world: the terrain has {columns} x {rows} columns; the limit is {MaxTerrainColumns} in all. Fill it in pieces");
            }
            var heights = new float[(columns + 1) * (rows + 1)];
            (window.Lod, window.NeighborLods) = (0, default);
            using (var source = new KilnMesh()) source.GetTerrainHeights(terrain, window, heights);
            // The last row and column belong to the next patch.
            for (var row = 0; row < rows; row++)
                for (var column = 0; column < columns; column++)
                    heights[row * columns + column] = heights[row * (columns + 1) + column] / terrain.CellSize;
            FillHeights(heights.AsSpan(0, columns * rows), columns, rows, origin, strata);
        }

        /// <summary>The same from heights of your own, in cells above <paramref name="origin"/>. X runs fastest.</summary>
        public void FillHeights(ReadOnlySpan<float> heights, int columns, int rows, Vector3Int origin, IReadOnlyList<Stratum> strata)
        {
            var bands = new mk_voxel_stratum[Argument.NotNull(strata, nameof(strata)).Count];
            for (var i = 0; i < bands.Length; i++)
                bands[i] = new mk_voxel_stratum { depth = strata[i].Depth, value = Argument.Count(strata[i].Value, "voxel world: a stratum's Value") };
            using var world = Lease();
            fixed (float* tops = heights)
            fixed (mk_voxel_stratum* layers = bands)
            {
                mk_error error;
                var status = mk_voxel_world_fill_heights(
                    world.Pointer, (mk_int3*)&origin, columns, rows, tops, (nuint)heights.Length, layers, (nuint)bands.Length, &error);
                Status.Check(status, &error);
            }
        }

        /// <summary>Copies in cells of 1, 2 or 4 bytes, the empty ones too. X runs fastest, then Z, then Y.</summary>
        public void Write<TCell>(Vector3Int min, Vector3Int size, ReadOnlySpan<TCell> cells) where TCell : unmanaged
        {
            using var world = Lease();
            fixed (TCell* data = cells)
            {
                var grid = NativeVoxels.Grid(data, cells.Length, size);
                mk_error error;
                Status.Check(mk_voxel_world_write(world.Pointer, (mk_int3*)&min, &grid, &error), &error);
            }
        }

        /// <summary>Copies out a box of cells, in the same order. <paramref name="cells"/> has exactly their number.</summary>
        public void Read(Vector3Int min, Vector3Int size, Span<ushort> cells)
        {
            using var world = Lease();
            var box = new VoxelBox(min, size);
            mk_error error;
            fixed (ushort* data = cells)
                Status.Check(mk_voxel_world_read(world.Pointer, (mk_voxel_box*)&box, data, (nuint)cells.Length, &error), &error);
        }

        /// <summary>Empties every cell.</summary>
        public void Clear()
        {
            using var world = Lease();
            mk_error error;
            Status.Check(mk_voxel_world_clear(world.Pointer, &error), &error);
        }

        /// <summary>Frees the native memory. A component's world stays, until the component frees it.</summary>
        public void Dispose()
        {
            if (!IsShown) handle.Dispose();
        }

        internal Lease<mk_voxel_world> Lease() => new Lease<mk_voxel_world>(handle);

        mk_voxel_world_info GetInfo()
        {
            using var world = Lease();
            mk_voxel_world_info info;
            Status.CheckQuery(mk_voxel_world_get_info(world.Pointer, &info, (nuint)sizeof(mk_voxel_world_info)));
            return info;
        }

        static uint Checked(int value) => Argument.Count(value, "voxel world: value");

        sealed class WorldHandle : Handle
        {
            public WorldHandle() => SetHandle((IntPtr)mk_voxel_world_create());

            protected override void Destroy() => mk_voxel_world_destroy((mk_voxel_world*)handle);
        }
    }
}
