// The players are compiled without it, as a project is that has turned the Terrain module off.
#if UNITY_EDITOR
using System;
using System.Linq;

namespace UnityEngine
{
    public sealed class TerrainData : Object
    {
        float[,] samples = new float[33, 33];

        public Vector3 size { get; set; } = new Vector3(32, 1, 32);

        /// <summary>As in Unity, the samples keep their spacing, so the size changes.</summary>
        public int heightmapResolution
        {
            get { using (Use()) return samples.GetLength(0); }
            set
            {
                if (Enumerable.Range(5, 8).All(power => value != (1 << power) + 1))
                    throw new ArgumentException("Unity would pick another resolution.");
                var growth = (value - 1f) / (heightmapResolution - 1);
                (samples, size) = (new float[value, value], Vector3.Scale(size, new Vector3(growth, 1, growth)));
            }
        }

        public float GetHeight(int x, int y) => samples[y, x] * size.y;

        public void SetHeights(int xBase, int yBase, float[,] heights)
        {
            using var call = Use();
            if (!heights.Cast<float>().All(share => share is >= 0 and <= 1))
                throw new ArgumentException("Heights run from 0 to 1.");
            for (var y = 0; y < heights.GetLength(0); y++)
                for (var x = 0; x < heights.GetLength(1); x++) samples[yBase + y, xBase + x] = heights[y, x];
        }
    }
}
#endif
