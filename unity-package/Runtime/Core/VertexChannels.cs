using System;
using System.Linq;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>What a vertex holds. Its channels lie in this order, with no gaps.</summary>
    [Flags]
    public enum VertexChannels
    {
        /// <summary>Nothing.</summary>
        None = 0,

        /// <summary>A Vector3.</summary>
        Position = 1 << (int)MK_POSITION,

        /// <summary>A Vector3 of length 1.</summary>
        Normal = 1 << (int)MK_NORMAL,

        /// <summary>A Vector4: the direction in which U grows, and the sign of the bitangent.</summary>
        Tangent = 1 << (int)MK_TANGENT,

        /// <summary>A Color32, in sRGB.</summary>
        Color = 1 << (int)MK_COLOR,

        /// <summary>A Vector2, into a texture or a palette.</summary>
        UV0 = 1 << (int)MK_UV0,

        /// <summary>A Vector2, into a lightmap.</summary>
        UV1 = 1 << (int)MK_UV1,

        /// <summary>A Vector2: a texture layer or a baked brick's thickness, and the share of light that is shut out.</summary>
        UV2 = 1 << (int)MK_UV2,

        /// <summary>A Vector2, reserved.</summary>
        UV3 = 1 << (int)MK_UV3,
    }

    /// <summary>The formats and sizes of the channels, by their native attribute numbers.</summary>
    static class ChannelTable
    {
        public const int Count = (int)MK_UV3 + 1;

        /// <summary>For each set of channels. A small mesh's write would spend longer on adding them up.</summary>
        static readonly int[] Strides = Enumerable.Range(0, 1 << Count).Select(set => AddUp((VertexChannels)set)).ToArray();

        public static bool Has(this VertexChannels channels, int attribute) =>
            ((int)channels & (1 << attribute)) != 0;

        public static (uint Format, int Size) Describe(int attribute) => (uint)attribute switch
        {
            MK_POSITION or MK_NORMAL => (MK_FLOAT32X3, 12),
            MK_TANGENT => (MK_FLOAT32X4, 16),
            MK_COLOR => (MK_UNORM8X4, 4),
            _ => (MK_FLOAT32X2, 8),
        };

        public static int Stride(this VertexChannels channels) => Strides[(int)channels & (Strides.Length - 1)];

        static int AddUp(VertexChannels channels)
        {
            var stride = 0;
            for (var attribute = 0; attribute < Count; attribute++)
                if (channels.Has(attribute)) stride += Describe(attribute).Size;
            return stride;
        }
    }
}
