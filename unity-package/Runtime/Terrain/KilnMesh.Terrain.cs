using System;
using Meshkiln.Native;
using Unity.Collections;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>The part of the endless grid that a call is about, in place of its description's own.</summary>
    struct TerrainWindow
    {
        public long Column, Row;
        public int Columns, Rows, Lod;
        public NeighborLods NeighborLods;

        public static TerrainWindow Of(TerrainDesc desc) => new TerrainWindow
        {
            Column = Argument.NotNull(desc, nameof(desc)).OriginColumn,
            Row = desc.OriginRow,
            Columns = desc.Columns,
            Rows = desc.Rows,
            Lod = desc.Lod,
            NeighborLods = desc.NeighborLods,
        };
    }

    public sealed unsafe partial class KilnMesh
    {
        const int MaxTerrainLayers = 32;

        /// <summary>Builds a terrain: position, normal, tangent and UV0, and colour if it has layers.</summary>
        public void Build(TerrainDesc desc) => Build(desc, TerrainWindow.Of(desc));

        /// <summary>
        /// Gives the heights of a terrain's whole grid, in metres, with no mesh: Rows + 1 rows of
        /// Columns + 1. What this holds does not change.
        /// </summary>
        public void GetTerrainHeights(TerrainDesc desc, Span<float> heights) =>
            GetTerrainHeights(desc, TerrainWindow.Of(desc), heights);

        /// <summary>The same into a NativeArray.</summary>
        public void GetTerrainHeights(TerrainDesc desc, NativeArray<float> heights) =>
            GetTerrainHeights(desc, Writable(heights));

        internal void Build(TerrainDesc desc, in TerrainWindow window) =>
            RunTerrain(desc, window, buildsMesh: true, Span<float>.Empty);

        internal void GetTerrainHeights(TerrainDesc desc, in TerrainWindow window, Span<float> heights) =>
            RunTerrain(desc, window, buildsMesh: false, heights);

        void RunTerrain(TerrainDesc desc, in TerrainWindow window, bool buildsMesh, Span<float> heights)
        {
            var layerCount = desc.Layers?.Count ?? 0;
            if (layerCount > MaxTerrainLayers)
            {
                throw Argument.Invalid(
                    $"terrain: the length of layers is {layerCount}; it must be at most {MaxTerrainLayers}");
            }
            var layers = stackalloc mk_terrain_layer[MaxTerrainLayers];
            for (var i = 0; i < layerCount; i++)
                layers[i] = ToNative(desc.Layers[i] ?? throw Argument.Invalid($"terrain: Layers[{i}] is null"));
            var curve = desc.SampleCurve(stackalloc float[TerrainDesc.CurveSamples]);
            var map = desc.Map;

            using var mesh = Lease();
            var native = ToNative(desc, window);
            fixed (float* samples = curve, shares = map?.Shares, output = heights)
            {
                native.layers = layers;
                native.curve = samples;
                native.height_map = shares;
                (native.layer_count, native.curve_count) = ((nuint)layerCount, (nuint)curve.Length);
                if (map != null) (native.height_map_count, native.height_map_width) = ((nuint)map.Shares.Length, map.Width);
                mk_error error;
                var status = buildsMesh
                    ? mk_terrain_build(mesh.Pointer, &native, &error)
                    : mk_terrain_get_heights(mesh.Pointer, &native, output, (nuint)heights.Length, &error);
                Status.Check(status, &error);
            }
        }

        static mk_terrain_desc ToNative(TerrainDesc desc, in TerrainWindow window)
        {
            mk_terrain_desc native;
            mk_terrain_desc_init(&native, (nuint)sizeof(mk_terrain_desc));
            (native.origin_column, native.origin_row) = (window.Column, window.Row);
            (native.columns, native.rows, native.lod) = (window.Columns, window.Rows, window.Lod);
            *(NeighborLods*)native.neighbor_lods = window.NeighborLods;
            (native.cell_size, native.height, native.uv_scale) = (desc.CellSize, desc.Height, desc.UVScale);
            (native.seed, native.noise, native.noise_scale) = (desc.Seed, (uint)desc.Noise, desc.NoiseScale);
            (native.octaves, native.fractal) = (desc.Octaves, (uint)desc.Fractal);
            (native.lacunarity, native.gain) = (desc.Lacunarity, desc.Gain);
            (native.warp, native.warp_scale) = (desc.Warp, desc.WarpScale);
            (native.island_size, native.island_falloff) = (desc.IslandSize, desc.IslandFalloff);
            (native.max_error, native.flat_shading) = (desc.MaxError, desc.FlatShading.ToNative());
            return native;
        }

        static mk_terrain_layer ToNative(ColorLayer layer)
        {
            var native = new mk_terrain_layer
            {
                min_height = layer.MinHeight,
                max_height = layer.MaxHeight,
                min_slope = layer.MinSlope,
                max_slope = layer.MaxSlope,
                blend = layer.Blend,
            };
            *(Color32*)native.color = layer.Color;
            return native;
        }
    }
}
