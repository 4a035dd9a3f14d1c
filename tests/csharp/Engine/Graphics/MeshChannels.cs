using UnityEngine.Rendering;

namespace UnityEngine
{
    public sealed partial class Mesh
    {
        public int blendShapeCount { get; internal set; }
        public Vector2[] uv2 => Readable.Read<Vector2>(VertexAttribute.TexCoord1);
        public Vector2[] uv3 => Readable.Read<Vector2>(VertexAttribute.TexCoord2);
        public Vector2[] uv4 => Readable.Read<Vector2>(VertexAttribute.TexCoord3);
    }
}
