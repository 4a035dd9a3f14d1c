#if MESHKILN_TERRAIN
using System;
using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        const int LeastTerrainDataCells = 32, MostTerrainDataCells = 4096;

        /// <summary>
        /// Gives one of Unity's terrains the resolution, size and heights of <paramref name="desc"/>,
        /// whose Rows and Columns are the same power of two, from 32 to 4,096. Ground below 0 or
        /// above Height is cut off. It needs the project's Terrain module.
        /// </summary>
        public static unsafe void FillTerrainData(TerrainDesc desc, TerrainData data)
        {
            Argument.Alive(data, nameof(data));
            var cells = Argument.NotNull(desc, nameof(desc)).Rows;
            if (cells != desc.Columns || cells is < LeastTerrainDataCells or > MostTerrainDataCells || (cells & (cells - 1)) != 0)
            {
                throw Argument.Invalid(
                    $"terrain: rows and columns are {cells} and {desc.Columns}; a TerrainData needs the same "
                    + $"power of two for both, from {LeastTerrainDataCells} to {MostTerrainDataCells}");
            }
            if (desc.Height <= 0)
                throw Argument.Invalid("terrain: a TerrainData needs a height above 0");

            var shares = new float[cells + 1, cells + 1];
            fixed (float* first = shares)
            {
                var all = new Span<float>(first, shares.Length);
                using (var scratch = new KilnMesh()) scratch.GetTerrainHeights(desc, all);
                foreach (ref var share in all) share = Math.Clamp(share / desc.Height, 0, 1);
            }
            // A new resolution changes the size, so it comes first.
            if (data.heightmapResolution != cells + 1) data.heightmapResolution = cells + 1;
            data.size = new Vector3(cells * desc.CellSize, desc.Height, cells * desc.CellSize);
            data.SetHeights(0, 0, shares);
        }
    }
}
#endif
