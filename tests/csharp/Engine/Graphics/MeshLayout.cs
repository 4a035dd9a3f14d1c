using System;

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Lines = 3 }
}

namespace UnityEngine.Rendering
{
    public enum VertexAttribute
    {
        Position, Normal, Tangent, Color, TexCoord0, TexCoord1, TexCoord2, TexCoord3,
        TexCoord4, TexCoord5, TexCoord6, TexCoord7, BlendWeight, BlendIndices,
    }

    public enum VertexAttributeFormat { Float32 = 0, UNorm8 = 2 }

    public enum IndexFormat { UInt16, UInt32 }

    [Flags]
    public enum MeshUpdateFlags
    {
        Default = 0,
        DontValidateIndices = 1,
        DontResetBoneBounds = 2,
        DontNotifyMeshUsers = 4,
        DontRecalculateBounds = 8,
    }

    public struct VertexAttributeDescriptor : IEquatable<VertexAttributeDescriptor>
    {
        public VertexAttributeDescriptor(
            VertexAttribute attribute = VertexAttribute.Position,
            VertexAttributeFormat format = VertexAttributeFormat.Float32,
            int dimension = 3,
            int stream = 0) =>
            (this.attribute, this.format, this.dimension, this.stream) =
                (attribute, format, dimension, stream);

        public VertexAttribute attribute { get; set; }
        public VertexAttributeFormat format { get; set; }
        public int dimension { get; set; }
        public int stream { get; set; }

        internal int Size => dimension * (format == VertexAttributeFormat.Float32 ? 4 : 1);

        public bool Equals(VertexAttributeDescriptor other) =>
            attribute == other.attribute && format == other.format
            && dimension == other.dimension && stream == other.stream;
    }

    public struct SubMeshDescriptor
    {
        public SubMeshDescriptor(
            int indexStart, int indexCount, MeshTopology topology = MeshTopology.Triangles) : this() =>
            (this.indexStart, this.indexCount, this.topology) = (indexStart, indexCount, topology);

        public Bounds bounds { get; set; }
        public MeshTopology topology { get; set; }
        public int indexStart { get; set; }
        public int indexCount { get; set; }
        public int baseVertex { get; set; }
        public int firstVertex { get; set; }
        public int vertexCount { get; set; }
    }
}
