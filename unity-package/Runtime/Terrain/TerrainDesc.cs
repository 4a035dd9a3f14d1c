using System;
using System.Collections.Generic;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>
    /// A patch of an endless grid of heights. The first vertex is at the origin, and the rest along
    /// +X and +Z. The noise or the height map gives each a share from 0 to 1, the island's falloff
    /// lowers that, the curve maps it, and <see cref="Height"/> scales it.
    /// </summary>
    [Serializable]
    public sealed partial class TerrainDesc : ISerializationCallbackReceiver
    {
        /// <summary>Cells along Z. At least 1.</summary>
        [Header("Grid"), Tooltip("Cells along Z."), Min(1)]
        public int Rows = 25;

        /// <summary>Cells along X. At least 1.</summary>
        [Tooltip("Cells along X."), Min(1)]
        public int Columns = 25;

        /// <summary>The side of a cell, in metres. Above 0.</summary>
        [Tooltip("The side of a cell, in metres."), Min(Limits.LeastLength)]
        public float CellSize = 1;

        /// <summary>The ground lies between 0 and this, in metres.</summary>
        [Tooltip("The ground lies between 0 and this, in metres.")]
        public float Height = 3;

        /// <summary>The column of the endless grid at which this patch starts. Positions stay local.</summary>
        [Tooltip("The column of the endless grid that lies at this object's position.")]
        public long OriginColumn;

        /// <summary>The row of the endless grid at which this patch starts.</summary>
        [Tooltip("The row of the endless grid that lies at this object's position.")]
        public long OriginRow;

        /// <summary>Picks the landscape.</summary>
        [Header("Noise"), Tooltip("Picks the landscape.")]
        public int Seed;

        /// <summary>What one octave looks like.</summary>
        [Tooltip("Perlin: rolling hills. Simplex: rounder ones. Value: plateaus and basins. Cellular: bowls that meet in ridges.")]
        public TerrainNoise Noise;

        /// <summary>The broadest hills to a metre. Above 0.</summary>
        [Tooltip("The broadest hills to a metre."), Min(Limits.LeastLength)]
        public float NoiseScale = 0.25f;

        /// <summary>Layers of noise, each finer and lower than the last. From 1 to 16.</summary>
        [Tooltip("Layers of noise, each finer and lower than the last."), Range(1, 16)]
        public int Octaves = 1;

        /// <summary>How the octaves add up.</summary>
        [Tooltip("Fbm adds the octaves as they are. Ridged folds them into sharp crests, and Billow into round humps.")]
        public TerrainFractal Fractal;

        /// <summary>How many times finer each octave is. From 1 to 8.</summary>
        [Tooltip("How many times finer each octave is."), Range(1, 8)]
        public float Lacunarity = 2;

        /// <summary>Each octave's height, as a share of the last one's. From 0 to 1.</summary>
        [Tooltip("Each octave's height, as a share of the last one's."), Range(0, 1)]
        public float Gain = 0.5f;

        /// <summary>The furthest that a second noise pushes the first sideways, in metres. At least 0.</summary>
        [Tooltip("The furthest that a second noise pushes the first sideways, in metres."), Min(0)]
        public float Warp;

        /// <summary>The second noise's swirls to a hill. From 1/64 to 64.</summary>
        [Tooltip("The second noise's swirls to a hill."), Range(1f / 64, 64)]
        public float WarpScale = 1;

        /// <summary>
        /// A readable texture whose red takes the place of the noise, a texel to a vertex, from the
        /// endless grid's origin on. Beyond it, its edge goes on. A build reads it on the main thread.
        /// </summary>
        [Header("Shape")]
        [Tooltip("Its red takes the place of the noise, a texel to a vertex. Import it with Read/Write on, and no compression.")]
        public Texture2D HeightMap;

        /// <summary>
        /// The width of a round island, in metres, which fills the square of that size whose corner
        /// is the endless grid's origin. At 0 there is none.
        /// </summary>
        [Tooltip("The width of a round island, in metres, which starts at the endless grid's origin. 0 for none."), Min(0)]
        public float IslandSize;

        /// <summary>The share of the island's radius over which it sinks. From 0 to 1.</summary>
        [Tooltip("The share of the island's radius over which it sinks."), Range(0, 1)]
        public float IslandFalloff = 0.5f;

        /// <summary>What shares from 0 to 1 become. Null, or a curve with no keys, leaves them alone.</summary>
        [Tooltip("What heights from 0 to 1 become, for plains, cliffs or terraces. With no keys it leaves them alone.")]
        public AnimationCurve HeightCurve = new AnimationCurve();

        /// <summary>Whether each triangle has vertices of its own, with one normal and colour.</summary>
        [Header("Mesh"), Tooltip("Give each triangle one normal and one colour.")]
        public bool FlatShading;

        /// <summary>
        /// If above 0, vertices are left out wherever the mesh stays within this many metres of
        /// them, up or down. The sides keep theirs.
        /// </summary>
        [Tooltip("Leave out vertices wherever the mesh stays within this many metres of them. 0 keeps them all."), Min(0)]
        public float MaxError;

        /// <summary>The level of detail: there is a vertex every 2^Lod cells. From 0 to 16.</summary>
        [Tooltip("The level of detail: there is a vertex every 2^Lod cells."), Range(0, 16)]
        public int Lod;

        /// <summary>
        /// The levels of the patches around. A side is as fine as the finer of its two patches, so
        /// zeros fit a neighbour of any level that has zeros too.
        /// </summary>
        [Tooltip("The levels of the patches around. Zeros fit a neighbour of any level that has zeros too.")]
        public NeighborLods NeighborLods;

        /// <summary>The metres over which a texture repeats. Above 0.</summary>
        [Tooltip("The metres over which a texture repeats."), Min(Limits.LeastLength)]
        public float UVScale = 1;

        /// <summary>Vertex colours, each layer painted over those before it, on white. At most 32.</summary>
        [Tooltip("Vertex colours by height and slope, each layer painted over those before it.")]
        public List<ColorLayer> Layers = new List<ColorLayer>();

        void ISerializationCallbackReceiver.OnBeforeSerialize() { }

        // The Inspector fills a list's first element with zeros, which would paint nothing.
        void ISerializationCallbackReceiver.OnAfterDeserialize()
        {
            for (var i = 0; i < Layers?.Count; i++)
                if (Layers[i] is { IsBlank: true }) Layers[i] = new ColorLayer();
        }
    }

    /// <summary>What one octave looks like.</summary>
    public enum TerrainNoise
    {
        /// <summary>Rolling hills.</summary>
        Perlin = (int)MK_NOISE_PERLIN,

        /// <summary>Rounder hills, which do not line up with the axes.</summary>
        Simplex = (int)MK_NOISE_SIMPLEX,

        /// <summary>Plateaus and basins.</summary>
        Value = (int)MK_NOISE_VALUE,

        /// <summary>Bowls that meet in ridges.</summary>
        Cellular = (int)MK_NOISE_CELLULAR,
    }

    /// <summary>How the octaves add up.</summary>
    public enum TerrainFractal
    {
        /// <summary>As they are: fractional Brownian motion.</summary>
        Fbm = (int)MK_FRACTAL_FBM,

        /// <summary>Folded into sharp crests.</summary>
        Ridged = (int)MK_FRACTAL_RIDGED,

        /// <summary>Folded into round humps with creases between.</summary>
        Billow = (int)MK_FRACTAL_BILLOW,
    }

    /// <summary>The levels of detail of a patch's neighbours, each from 0 to 16.</summary>
    [Serializable]
    public struct NeighborLods
    {
        /// <summary>The patch at -X.</summary>
        [Tooltip("The patch at -X."), Range(0, 16)]
        public int Left;

        /// <summary>The patch at +X.</summary>
        [Tooltip("The patch at +X."), Range(0, 16)]
        public int Right;

        /// <summary>The patch at -Z.</summary>
        [Tooltip("The patch at -Z."), Range(0, 16)]
        public int Back;

        /// <summary>The patch at +Z.</summary>
        [Tooltip("The patch at +Z."), Range(0, 16)]
        public int Forward;
    }
}
