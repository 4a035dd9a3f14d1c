using System;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Meshkiln
{
    // The height map and the curve, as the tables of numbers that the library reads.
    public sealed partial class TerrainDesc
    {
        /// <summary>Another count would change every stored terrain that has a curve.</summary>
        internal const int CurveSamples = 257;

        [NonSerialized] HeightTable given, fromTexture;

        /// <summary>In a copy, what stands for <see cref="HeightCurve"/>.</summary>
        [NonSerialized] float[] sampledCurve;

        /// <summary>Null if the noise gives the heights.</summary>
        internal HeightTable Map =>
            given ?? (fromTexture = HeightMap == null ? null : HeightTable.Of(HeightMap, fromTexture));

        /// <summary>
        /// Takes a copy of shares from 0 to 1, row after row, to use in place of the noise and of
        /// <see cref="HeightMap"/>. <paramref name="width"/> is one more than the cells that a row
        /// covers. The copy is not saved with the scene.
        /// </summary>
        public void SetHeightMap(ReadOnlySpan<float> shares, int width) => given = HeightTable.Of(shares, width, given);

        /// <summary>The same from a NativeArray, which you may dispose at once.</summary>
        public unsafe void SetHeightMap(NativeArray<float> shares, int width) =>
            SetHeightMap(new ReadOnlySpan<float>(shares.GetUnsafeReadOnlyPtr(), shares.Length), width);

        /// <summary>The same from <c>shares[z, x]</c>, as TerrainData.GetHeights gives them.</summary>
        public unsafe void SetHeightMap(float[,] shares)
        {
            fixed (float* first = Argument.NotNull(shares, nameof(shares)))
                SetHeightMap(new ReadOnlySpan<float>(first, shares.Length), shares.GetLength(1));
        }

        /// <summary>Forgets what <see cref="SetHeightMap(float[,])"/> was given.</summary>
        public void ClearHeightMap() => given = null;

        /// <summary>Gives the curve's table, or nothing if there is no curve. It may lie in <paramref name="room"/>.</summary>
        internal Span<float> SampleCurve(Span<float> room)
        {
            if (HeightCurve == null || HeightCurve.length == 0) return sampledCurve;
            for (var i = 0; i < CurveSamples; i++) room[i] = HeightCurve.Evaluate(i / (CurveSamples - 1f));
            return room;
        }

        /// <summary>A copy that refers to nothing of Unity's, so that any thread can build it.</summary>
        internal TerrainDesc Copy()
        {
            var map = Map;
            if (map != null) map.IsShared = true;
            var copy = (TerrainDesc)MemberwiseClone();
            (copy.given, copy.fromTexture, copy.HeightMap) = (map, null, null);
            (copy.sampledCurve, copy.HeightCurve) = (SampleCurve(stackalloc float[CurveSamples]).ToArray(), null);
            copy.Layers = Layers?.ConvertAll(layer => layer?.Copy());
            return copy;
        }
    }
}
