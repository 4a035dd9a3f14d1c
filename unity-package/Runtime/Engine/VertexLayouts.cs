using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln
{
    /// <summary>Unity's description of each set of channels, made once.</summary>
    static class VertexLayouts
    {
        /// <summary>What changes when a surface moves.</summary>
        public const VertexChannels Moving = VertexChannels.Position | VertexChannels.Normal | VertexChannels.Tangent;

        static readonly VertexAttributeDescriptor[] Channels =
        {
            new(VertexAttribute.Position, VertexAttributeFormat.Float32, 3),
            new(VertexAttribute.Normal, VertexAttributeFormat.Float32, 3),
            new(VertexAttribute.Tangent, VertexAttributeFormat.Float32, 4),
            new(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4),
            new(VertexAttribute.TexCoord0, VertexAttributeFormat.Float32, 2),
            new(VertexAttribute.TexCoord1, VertexAttributeFormat.Float32, 2),
            new(VertexAttribute.TexCoord2, VertexAttributeFormat.Float32, 2),
            new(VertexAttribute.TexCoord3, VertexAttributeFormat.Float32, 2),
        };

        static readonly VertexAttributeDescriptor[,][] Known =
            new VertexAttributeDescriptor[1 << ChannelTable.Count, 2][];

        /// <summary>If it <paramref name="isSplit"/>, all that is not <see cref="Moving"/> is in a second stream.</summary>
        public static VertexAttributeDescriptor[] Of(VertexChannels channels, bool isSplit = false) =>
            Known[(int)channels, isSplit ? 1 : 0] ??= Make(channels, isSplit);

        public static bool Matches(Mesh mesh, VertexChannels channels, bool isSplit)
        {
            var layout = Of(channels, isSplit);
            if (mesh.vertexAttributeCount != layout.Length) return false;
            for (var i = 0; i < layout.Length; i++)
                if (!mesh.GetVertexAttribute(i).Equals(layout[i])) return false;
            return true;
        }

        static VertexAttributeDescriptor[] Make(VertexChannels channels, bool isSplit)
        {
            var layout = new List<VertexAttributeDescriptor>();
            for (var attribute = 0; attribute < ChannelTable.Count; attribute++)
            {
                if (!channels.Has(attribute)) continue;
                var descriptor = Channels[attribute];
                descriptor.stream = isSplit && !Moving.Has(attribute) ? 1 : 0;
                layout.Add(descriptor);
            }
            return layout.ToArray();
        }
    }
}
