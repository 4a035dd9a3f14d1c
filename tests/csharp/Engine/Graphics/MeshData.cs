using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using StandIn;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public sealed partial class Mesh
    {
        public static MeshDataArray AllocateWritableMeshData(int meshCount)
        {
            using var call = Engine.Enter();
            var drafts = Enumerable.Range(0, meshCount).Select(_ => new Draft());
            return new MeshDataArray { Drafts = drafts.ToArray() };
        }

        /// <summary>As in Unity, the mesh's bounds stay, and a refusal does not dispose.</summary>
        public static void ApplyAndDisposeWritableMeshData(
            MeshDataArray data, Mesh mesh, MeshUpdateFlags flags = MeshUpdateFlags.Default)
        {
            using var call = Engine.Enter();
            ApplyAndDisposeWritableMeshData(data, new List<Mesh> { mesh }, flags);
        }

        public static void ApplyAndDisposeWritableMeshData(
            MeshDataArray data, List<Mesh> meshes, MeshUpdateFlags flags = MeshUpdateFlags.Default)
        {
            using var call = Engine.Enter();
            if (meshes.Any(mesh => mesh == null)) throw new ArgumentNullException(nameof(meshes));
            if (data.Length != meshes.Count) throw new InvalidOperationException("The lengths differ.");
            foreach (var mesh in meshes) _ = mesh.Readable;
            for (var i = 0; i < meshes.Count; i++)
            {
                meshes[i].Change();
                meshes[i].geometry = data[i].Open.Finish();
                meshes[i].WholeUploads++;
            }
            data.Dispose();
            Probe.Pass(Probe.Apply);
        }

        public struct MeshDataArray : IDisposable
        {
            internal Draft[] Drafts;

            public int Length => Drafts.Length;
            public MeshData this[int index] => new MeshData { Draft = Drafts[index] };

            public void Dispose()
            {
                foreach (var draft in Drafts)
                {
                    draft.Vertices.Free();
                    draft.SecondStream.Free();
                    draft.Indices.Free();
                }
            }
        }

        public struct MeshData
        {
            internal Draft Draft;

            internal Draft Open =>
                Draft.Vertices.IsAlive ? Draft : throw new ObjectDisposedException(nameof(MeshData));

            public int subMeshCount
            {
                get => Open.Geometry.SubMeshes.Length;
                set { using (Engine.EnterFromAnyThread()) Array.Resize(ref Open.Geometry.SubMeshes, value); }
            }

            public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes)
            {
                using var call = Engine.EnterFromAnyThread();
                Probe.Pass(Probe.Fill);
                Open.Geometry.SetLayout(vertexCount, attributes);
                Resize(ref Draft.Vertices, checked(vertexCount * Draft.Geometry.StrideOf(0)));
                Resize(ref Draft.SecondStream, checked(vertexCount * Draft.Geometry.StrideOf(1)));
            }

            public void SetIndexBufferParams(int indexCount, IndexFormat format)
            {
                Open.Geometry.IndexFormat = format;
                Resize(ref Draft.Indices, checked(indexCount * (format == IndexFormat.UInt16 ? 2 : 4)));
            }

            public NativeArray<T> GetVertexData<T>(int stream = 0) where T : struct
            {
                using var call = Engine.EnterFromAnyThread();
                if (Open.Geometry.StrideOf(stream) == 0) throw new ArgumentOutOfRangeException(nameof(stream));
                return new NativeArray<T>(stream == 0 ? Draft.Vertices : Draft.SecondStream);
            }

            public NativeArray<T> GetIndexData<T>() where T : struct => new NativeArray<T>(Open.Indices);

            public void SetSubMesh(
                int index, SubMeshDescriptor desc, MeshUpdateFlags flags = MeshUpdateFlags.Default)
            {
                if ((flags & MeshUpdateFlags.DontRecalculateBounds) == 0)
                    throw new NotSupportedException("The stand-in calculates no bounds.");
                Open.Geometry.SubMeshes[index] = desc;
            }

            static void Resize(ref Block block, int size)
            {
                block.Free();
                block = new Block(size, clear: false);
            }
        }

        internal sealed class Draft
        {
            public readonly Geometry Geometry = new Geometry { SubMeshes = new SubMeshDescriptor[0] };
            public Block Vertices = new Block(0, clear: false);
            public Block SecondStream = new Block(0, clear: false);
            public Block Indices = new Block(0, clear: false);

            public Geometry Finish()
            {
                Geometry.Vertices = new byte[Geometry.VertexCount * Geometry.Stride];
                Geometry.SetStream(0, Vertices.Bytes);
                Geometry.SetStream(1, SecondStream.Bytes);
                Geometry.Indices = Geometry.IndexFormat == IndexFormat.UInt32
                    ? MemoryMarshal.Cast<byte, int>(Indices.Bytes).ToArray()
                    : Array.ConvertAll(MemoryMarshal.Cast<byte, ushort>(Indices.Bytes).ToArray(), i => (int)i);
                Geometry.Validate();
                return Geometry;
            }
        }
    }
}
