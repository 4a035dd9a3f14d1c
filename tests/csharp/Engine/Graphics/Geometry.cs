using System;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;

namespace StandIn
{
    /// <summary>What a mesh holds, and the rules that it must keep.</summary>
    sealed class Geometry
    {
        public VertexAttributeDescriptor[] Layout = new VertexAttributeDescriptor[0];
        public int VertexCount;
        public byte[] Vertices = new byte[0];
        public IndexFormat IndexFormat;
        public int[] Indices = new int[0];
        public SubMeshDescriptor[] SubMeshes = new SubMeshDescriptor[1];

        public int Stride => Layout.Sum(attribute => attribute.Size);

        public void SetLayout(int vertexCount, VertexAttributeDescriptor[] layout)
        {
            Require(vertexCount >= 0, "The vertex count is negative.");
            Require(layout.All(it => it.stream is 0 or 1), "The stand-in has two vertex streams.");
            Require(layout.All(it => it.Size % 4 == 0), "An attribute's size must divide by 4.");
            Require(
                layout.Zip(layout.Skip(1), (a, b) => a.attribute < b.attribute).All(holds => holds),
                "The vertex attributes are out of order.");
            (VertexCount, Layout) = (vertexCount, layout.ToArray());
        }

        public int StrideOf(int stream) => Layout.Where(it => it.stream == stream).Sum(it => it.Size);

        /// <summary>Takes all of one stream. Here the streams are kept interleaved.</summary>
        public void SetStream(int stream, ReadOnlySpan<byte> bytes)
        {
            var (stride, streamStride, from, to) = (Stride, StrideOf(stream), 0, 0);
            Require(bytes.Length == VertexCount * streamStride, "The data does not fit the stream.");
            if (streamStride == stride)
            {
                bytes.CopyTo(Vertices);
                return;
            }
            foreach (var attribute in Layout)
            {
                var size = attribute.Size;
                if (attribute.stream == stream)
                {
                    for (var i = 0; i < VertexCount; i++)
                        bytes.Slice(i * streamStride + from, size).CopyTo(Vertices.AsSpan(i * stride + to));
                    from += size;
                }
                to += size;
            }
        }

        public T[] Read<T>(VertexAttribute attribute) where T : struct
        {
            if (Layout.All(it => it.attribute != attribute)) return new T[0];
            var offset = Layout.TakeWhile(it => it.attribute != attribute).Sum(it => it.Size);
            var (stride, items) = (Stride, new T[VertexCount]);
            for (var i = 0; i < items.Length; i++)
                items[i] = MemoryMarshal.Read<T>(Vertices.AsSpan(i * stride + offset));
            return items;
        }

        public int[] IndicesOf(SubMeshDescriptor part) =>
            Indices.AsSpan(part.indexStart, part.indexCount).ToArray();

        /// <summary>
        /// Checks a submesh. Told not to check, Unity would draw rubbish or cull wrongly, so the
        /// stand-in checks whatever the flags say.
        /// </summary>
        public void Validate(SubMeshDescriptor part, Vector3[] positions)
        {
            Require(part.baseVertex == 0, "The stand-in has no base vertex.");
            Require(part.indexStart + part.indexCount <= Indices.Length, "A submesh is too long.");
            var corners = part.topology == MeshTopology.Lines ? 2 : 3;
            Require(part.indexCount % corners == 0, "A submesh ends within a primitive.");
            Require(part.firstVertex + part.vertexCount <= VertexCount, "A vertex range is too long.");
            var (min, max) = (part.bounds.min, part.bounds.max);
            var slack = 1e-6f * (min.magnitude + max.magnitude);
            foreach (var index in IndicesOf(part))
            {
                Require(
                    index >= part.firstVertex && index < part.firstVertex + part.vertexCount,
                    "An index is outside its submesh's vertices.");
                var point = positions[index];
                Require(
                    Vector3.Distance(point, Vector3.Min(Vector3.Max(point, min), max)) <= slack,
                    "A vertex is outside its submesh's bounds.");
            }
        }

        public void Validate()
        {
            Require(
                IndexFormat == IndexFormat.UInt32 || VertexCount <= ushort.MaxValue,
                "16-bit indices serve at most 65,535 vertices.");
            var positions = Read<Vector3>(VertexAttribute.Position);
            foreach (var part in SubMeshes) Validate(part, positions);
        }

        static void Require(bool holds, string complaint)
        {
            if (!holds) throw new ArgumentException(complaint);
        }
    }
}
