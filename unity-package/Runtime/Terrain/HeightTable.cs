using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A height map's shares, row after row, from a script or from a texture.</summary>
    sealed class HeightTable
    {
        /// <summary>Bounds the colours that are held at once, which take four times the table's room.</summary>
        const int RowsToARead = 256;

        Texture2D texture;
        (uint Updates, Hash128 Import) version;

        HeightTable(int length, int width) => (Shares, Width) = (new float[length], width);

        public float[] Shares { get; }
        public int Width { get; }

        /// <summary>Whether a worker may be reading it, so that it must never change again.</summary>
        public bool IsShared { get; set; }

        /// <summary>Refills <paramref name="last"/> if it can.</summary>
        public static HeightTable Of(ReadOnlySpan<float> shares, int width, HeightTable last)
        {
            if (width < 1 || shares.IsEmpty || shares.Length % width != 0)
                throw Argument.Invalid($"terrain: {shares.Length} shares are not one or more whole rows of {width}");
            var fits = last is { IsShared: false } && last.Width == width && last.Shares.Length == shares.Length;
            var table = fits ? last : new HeightTable(shares.Length, width);
            shares.CopyTo(table.Shares);
            return table;
        }

        /// <summary>Gives <paramref name="last"/> if that was read from the texture as it is now.</summary>
        public static HeightTable Of(Texture2D texture, HeightTable last)
        {
            if (!texture.isReadable)
            {
                throw Argument.Invalid(
                    $"terrain: the height map \"{texture.name}\" is not readable. Tick Read/Write in its import settings");
            }
#if UNITY_EDITOR
            var version = (texture.updateCount, texture.imageContentsHash);
#else
            var version = (texture.updateCount, default(Hash128));
#endif
            if (last != null && last.texture == texture && last.version.Equals(version)) return last;

            var (width, height) = (texture.width, texture.height);
            var table = new HeightTable(width * height, width) { texture = texture, version = version };
            for (var row = 0; row < height; row += RowsToARead)
            {
                var texels = texture.GetPixels(0, row, width, Math.Min(RowsToARead, height - row));
                for (var i = 0; i < texels.Length; i++) table.Shares[row * width + i] = texels[i].r;
            }
            return table;
        }
    }
}
