using System;
using System.Runtime.InteropServices;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>
        /// Builds the exposed faces of <c>cells[y, z, x]</c>, in which 0 is empty: position, normal,
        /// tangent, colour, UV0 and UV2, in a submesh for each kind of block. The cells are read in place.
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
            where TCell : unmanaged => Build(cells, size, new VoxelBox(Vector3Int.zero, size), desc);

        /// <summary>
        /// Builds only the cells of <paramref name="region"/>, whose first is the mesh's (0, 0, 0). The
        /// others still hide faces and shade corners.
        /// </summary>
        public void Build<TCell>(ReadOnlySpan<TCell> cells, Vector3Int size, VoxelBox region, VoxelDesc desc = null)
            where TCell : unmanaged
        {
            fixed (TCell* data = cells)
            {
                var grid = NativeVoxels.Grid(data, cells.Length, size);
                (*(Vector3Int*)grid.region_min, *(Vector3Int*)grid.region_size) = (region.Min, region.Size);
                BuildVoxels(&grid, desc);
            }
        }

        /// <summary>
        /// Builds one chunk among others of its size, which hide its faces and shade its corners.
        /// <paramref name="neighbors"/> has 27 places, any of them null: the chunk at a step of (x, y, z)
        /// is at 13 + x + 3z + 9y. The middle one is not used.
        /// </summary>
        public void Build<TCell>(TCell[] cells, Vector3Int size, TCell[][] neighbors, VoxelDesc desc = null)
            where TCell : unmanaged
        {
            const int Count = 27, Middle = 13;
            Argument.NotNull(cells, nameof(cells));
            if (Argument.NotNull(neighbors, nameof(neighbors)).Length != Count)
                throw Argument.Invalid($"voxels: neighbors has {neighbors.Length} places, not {Count}");
            Span<GCHandle> pins = stackalloc GCHandle[Count];
            pins.Clear();
            var pointers = stackalloc void*[Count];
            try
            {
                for (var i = 0; i < Count; i++)
                {
                    pointers[i] = null;
                    if (i == Middle || neighbors[i] is not TCell[] other) continue;
                    if (other.Length != cells.Length)
                        throw Argument.Invalid($"voxels: neighbors[{i}] has {other.Length} cells, not {cells.Length}");
                    pins[i] = GCHandle.Alloc(other, GCHandleType.Pinned);
                    pointers[i] = (void*)pins[i].AddrOfPinnedObject();
                }
                fixed (TCell* data = cells)
                {
                    var grid = NativeVoxels.Grid(data, cells.Length, size);
                    grid.neighbors = pointers;
                    BuildVoxels(&grid, desc);
                }
            }
            finally
            {
                foreach (var pin in pins)
                    if (pin.IsAllocated) pin.Free();
            }
        }

        /// <summary>Builds one chunk of a world. Its first cell, chunk × ChunkSide, is the mesh's (0, 0, 0).</summary>
        public void Build(VoxelWorld world, Vector3Int chunk, VoxelDesc desc = null)
        {
            using var cells = Argument.NotNull(world, nameof(world)).Lease();
            BuildVoxels(null, desc, cells.Pointer, chunk);
        }

        /// <summary>Builds a grid or, if there is none, a world's chunk.</summary>
        void BuildVoxels(mk_voxel_grid* grid, VoxelDesc desc, mk_voxel_world* world = null, Vector3Int chunk = default)
        {
            desc ??= VoxelDesc.Defaults;
            using var mesh = Lease();
            using var blocks = new NativeVoxels.Blocks(desc);
            fixed (Color32* palette = desc.Palette)
            fixed (mk_block_type* types = blocks.Types)
            {
                var native = NativeVoxels.Desc(desc, palette, types);
                mk_error error;
                var status = grid != null
                    ? mk_voxel_build(mesh.Pointer, grid, &native, &error)
                    : mk_voxel_world_build_chunk(world, (mk_int3*)&chunk, &native, mesh.Pointer, &error);
                Status.Check(status, &error);
            }
        }
    }
}
