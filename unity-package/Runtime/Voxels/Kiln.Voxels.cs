using Unity.Collections;
using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>Makes the exposed faces of <c>cells[y, z, x]</c>, in which 0 is empty.</summary>
        public static Mesh Voxels(int[,,] cells, VoxelDesc desc = null) => NewMesh(Build(cells, desc), "Voxels");

        /// <summary>Refills <paramref name="mesh"/> with the exposed faces of <c>cells[y, z, x]</c>.</summary>
        public static bool Voxels(int[,,] cells, Mesh mesh, VoxelDesc desc = null) =>
            Refill(Build(cells, desc), mesh);

        /// <summary>Makes the exposed faces of a grid.</summary>
        public static Mesh Voxels(VoxelGrid grid, VoxelDesc desc = null) => NewMesh(Build(grid, desc), "Voxels");

        /// <summary>Refills <paramref name="mesh"/> with the exposed faces of a grid.</summary>
        public static bool Voxels(VoxelGrid grid, Mesh mesh, VoxelDesc desc = null) =>
            Refill(Build(grid, desc), mesh);

        /// <summary>
        /// Makes the exposed faces of cells of 1, 2 or 4 bytes, in which X runs fastest, then Z, then Y.
        /// They are read in place.
        /// </summary>
        public static Mesh Voxels<TCell>(NativeArray<TCell> cells, Vector3Int size, VoxelDesc desc = null)
            where TCell : unmanaged => NewMesh(Build(cells, size, desc), "Voxels");

        /// <summary>Refills <paramref name="mesh"/> with the exposed faces of such cells.</summary>
        public static bool Voxels<TCell>(NativeArray<TCell> cells, Vector3Int size, Mesh mesh, VoxelDesc desc = null)
            where TCell : unmanaged => Refill(Build(cells, size, desc), mesh);

        static Workbench Build<TCell>(NativeArray<TCell> cells, Vector3Int size, VoxelDesc desc) where TCell : unmanaged
        {
            var bench = Workbench.For<VoxelDesc>();
            bench.Mesh.Build(cells, size, desc);
            return bench;
        }

        static Workbench Build(int[,,] cells, VoxelDesc desc)
        {
            var bench = Workbench.For<VoxelDesc>();
            bench.Mesh.Build(cells, desc);
            return bench;
        }

        static Workbench Build(VoxelGrid grid, VoxelDesc desc)
        {
            var bench = Workbench.For<VoxelDesc>();
            bench.Mesh.Build(grid, desc);
            return bench;
        }
    }
}
