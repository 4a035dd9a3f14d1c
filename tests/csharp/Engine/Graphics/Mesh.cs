using System;
using System.Linq;
using StandIn;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public sealed partial class Mesh : Object
    {
        Geometry geometry = new Geometry();
        Bounds box;

        /// <summary>How often the whole mesh was replaced, and how often each vertex stream alone.</summary>
        internal int WholeUploads, VertexUploads, SecondStreamUploads;

        public bool isReadable { get; private set; } = true;
        public int vertexCount => Held.VertexCount;
        public int vertexAttributeCount => Held.Layout.Length;
        public Vector3[] vertices => Readable.Read<Vector3>(VertexAttribute.Position);
        public Vector3[] normals => Readable.Read<Vector3>(VertexAttribute.Normal);
        public Vector4[] tangents => Readable.Read<Vector4>(VertexAttribute.Tangent);
        public Color32[] colors32 => Readable.Read<Color32>(VertexAttribute.Color);
        public Vector2[] uv => Readable.Read<Vector2>(VertexAttribute.TexCoord0);

        /// <summary>Unity logs an error for a submesh of lines, here and in all that takes a mesh's triangles.</summary>
        public int[] triangles => Readable.SubMeshes.All(part => part.topology == MeshTopology.Triangles)
            ? geometry.SubMeshes.SelectMany(geometry.IndicesOf).ToArray()
            : throw new UnityException("A submesh of lines has no triangles to get.");

        /// <summary>As in Unity, a lower count cuts the indices where the first removed submesh began.</summary>
        public int subMeshCount
        {
            get => Held.SubMeshes.Length;
            set
            {
                if (value < subMeshCount) Array.Resize(ref geometry.Indices, geometry.SubMeshes[value].indexStart);
                Array.Resize(ref geometry.SubMeshes, value);
            }
        }

        /// <summary>As in Unity, a new format loses the indices.</summary>
        public IndexFormat indexFormat
        {
            get => Held.IndexFormat;
            set => (Held.IndexFormat, geometry.Indices, geometry.SubMeshes) = (value, new int[0], new SubMeshDescriptor[1]);
        }

        public Bounds bounds
        {
            get { using (Use()) return box; }
            set { using (Use()) box = value; }
        }

        Geometry Held
        {
            get { using (Use("Mesh")) return geometry; }
        }

        Geometry Readable =>
            isReadable || IsKeptByTheEditor ? Held : throw new InvalidOperationException("The mesh's isReadable is false.");

        public VertexAttributeDescriptor GetVertexAttribute(int index) => Held.Layout[index];
        public SubMeshDescriptor GetSubMesh(int index) => Held.SubMeshes[index];
        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        public void Clear()
        {
            using var call = Use();
            Change();
            (geometry, box) = (new Geometry { Layout = Readable.Layout }, default);
        }

        public void SetSubMesh(
            int index, SubMeshDescriptor desc, MeshUpdateFlags flags = MeshUpdateFlags.Default)
        {
            using var call = Use();
            geometry.Validate(desc, vertices);
            geometry.SubMeshes[index] = desc;
        }

        public void SetVertexBufferData<T>(
            NativeArray<T> data, int dataStart, int meshBufferStart, int count, int stream = 0,
            MeshUpdateFlags flags = MeshUpdateFlags.Default) where T : struct
        {
            using var call = Use();
            if (Readable.StrideOf(stream) == 0) throw new ArgumentOutOfRangeException(nameof(stream));
            if (meshBufferStart != 0) throw new NotSupportedException("The stand-in takes whole streams.");
            var size = NativeArray<T>.ItemSize;
            geometry.SetStream(stream, data.Block.Bytes.Slice(dataStart * size, count * size));
            Change();
            if (stream == 0) VertexUploads++;
            else SecondStreamUploads++;
        }
    }
}
