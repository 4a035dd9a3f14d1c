using System;
using System.Linq;

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 = 4 }

    public enum FilterMode { Point, Bilinear, Trilinear }

    public enum TextureWrapMode { Repeat, Clamp }

    public class Texture : Object
    {
        private protected bool IsReadable = true;

        protected Texture() { }

        public int width { get; internal set; }
        public int height { get; internal set; }
        public virtual bool isReadable { get { using (Use()) return IsReadable; } }
        public uint updateCount { get; private protected set; }
#if UNITY_EDITOR
        public Hash128 imageContentsHash { get; set; }
#endif
        public FilterMode filterMode { get; set; } = FilterMode.Bilinear;
        public TextureWrapMode wrapMode { get; set; }
    }

    public sealed class Texture2DArray : Texture
    {
        public Texture2DArray(int width, int height, int depth, TextureFormat textureFormat, bool mipChain) =>
            (this.width, this.height) = (width, height);
    }

    public sealed class Texture2D : Texture
    {
        Color32[] pending, applied;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            if (Math.Min(width, height) < 1 || Math.Max(width, height) > 16384)
                throw new UnityException("The texture's size is out of range.");
            (this.width, this.height) = (width, height);
        }

        /// <summary>Rows run from the bottom.</summary>
        public void SetPixels32(Color32[] colors) => pending = colors.Length == width * height
            ? colors.ToArray()
            : throw new ArgumentException("The array does not fit the texture.");

        public void Apply() => Apply(true, false);

        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) =>
            (applied, updateCount, IsReadable) = (pending, updateCount + 1, !makeNoLongerReadable);

        public Color[] GetPixels(int x, int y, int blockWidth, int blockHeight) => isReadable
            ? Enumerable.Range(y, blockHeight).SelectMany(row => applied[(row * width + x)..][..blockWidth])
                .Select(texel => (Color)texel).ToArray()
            : throw new UnityException("The texture is not readable.");

        /// <summary>Gives what the GPU has, so that a missing Apply shows.</summary>
        public Color32[] GetPixels32() => applied.ToArray();
    }
}
