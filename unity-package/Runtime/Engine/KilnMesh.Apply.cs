using System;
using System.Runtime.CompilerServices;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>The generator knows its bounds, and its indices are in range.</summary>
        internal const MeshUpdateFlags Trusted =
            MeshUpdateFlags.DontValidateIndices | MeshUpdateFlags.DontRecalculateBounds;

        static readonly ConditionalWeakTable<Mesh, IndexOrigin> Origins = new();

        /// <summary>Stands for this object in <see cref="Origins"/>, without keeping it alive.</summary>
        readonly object identity = new object();

        /// <summary>What a Mesh's vertices get: with HDRP, a place in the palette too.</summary>
        VertexChannels MeshChannels => ColorPalette.AddTo(Info.Channels);

        /// <summary>Whether a Mesh keeps the UVs and colours in a second stream, which can then be left alone.</summary>
        bool IsSplit => Surface is { KeepsUVs: true } && (MeshChannels & ~VertexLayouts.Moving) != 0;

        /// <summary>
        /// Replaces all that <paramref name="mesh"/> holds. If its indices came from here and are
        /// still right, only its vertices are rewritten; of a surface that has only moved, just the
        /// positions, normals and tangents. It cancels the mesh's jobs in the
        /// <see cref="BuildQueue"/>. For the main thread.
        /// </summary>
        /// <returns>Whether the topology changed, so that the indices were replaced too.</returns>
        public bool ApplyTo(Mesh mesh) => ApplyTo(mesh, joinSubmeshes: false);

        /// <summary>
        /// Writes straight into <paramref name="data"/>, on any thread. Once you have applied it,
        /// set the mesh's bounds from <see cref="Info"/>.
        /// </summary>
        public void WriteTo(Mesh.MeshData data) => WriteTo(data, joinSubmeshes: false);

        /// <summary>Submeshes of lines count for nothing.</summary>
        internal int TriangleCount
        {
            get
            {
                var count = 0;
                for (var i = Info.SubmeshCount - 1; i >= 0; i--)
                    if (GetSubmesh(i) is { IsLines: false } part) count += part.IndexCount / 3;
                return count;
            }
        }

        internal void WriteTo(Mesh.MeshData data, bool joinSubmeshes) =>
            WriteTo(data, new SubmeshList(this, joinSubmeshes));

        /// <summary>Does what is left once the data that this wrote has been applied to the mesh.</summary>
        internal void FinishApplying(Mesh mesh)
        {
            Origins.Remove(mesh);
            SourceMesh.Forget(mesh);
            if (Info.SubmeshCount == 0) mesh.Clear();
            mesh.bounds = Info.Bounds;
        }

        internal bool ApplyTo(Mesh mesh, bool joinSubmeshes)
        {
            Argument.Alive(mesh, nameof(mesh));
            Surface?.Source?.RefuseAsTarget(mesh);
            if (BuildQueue.PendingCount > 0) BuildQueue.Cancel(mesh);
            var (info, submeshes) = (Info, new SubmeshList(this, joinSubmeshes));
            var origin = Origins.GetValue(mesh, _ => new IndexOrigin());
            var keepsIndices = origin.Identity == identity && origin.Topology == info.Topology
                && mesh.vertexCount == info.VertexCount
                && (submeshes.Count == 0 || (VertexLayouts.Matches(mesh, MeshChannels, IsSplit) && submeshes.Matches(mesh)));
            if (submeshes.Count == 0) mesh.Clear();
            else if (keepsIndices) ReplaceVertices(mesh, submeshes, IsSplit && origin.UVRevision != Surface.UVRevision);
            else ReplaceAll(mesh, submeshes);
            (origin.Identity, origin.Topology, origin.UVRevision) = (identity, info.Topology, Surface?.UVRevision ?? 0);
            mesh.bounds = info.Bounds;
            SourceMesh.Forget(mesh);
            return !keepsIndices;
        }

        void ReplaceAll(Mesh mesh, SubmeshList submeshes)
        {
            var data = Mesh.AllocateWritableMeshData(1);
            try
            {
                WriteTo(data[0], submeshes);
                Mesh.ApplyAndDisposeWritableMeshData(data, mesh, Trusted);
            }
            catch
            {
                data.Dispose();
                throw;
            }
        }

        void ReplaceVertices(Mesh mesh, SubmeshList submeshes, bool secondStreamToo)
        {
            ReplaceStream(mesh, 0);
            if (secondStreamToo) ReplaceStream(mesh, 1);
            for (var i = 0; i < submeshes.Count; i++) mesh.SetSubMesh(i, submeshes[i], Trusted);
        }

        // Applying MeshData would replace the indices too, so these vertices go through a buffer.
        void ReplaceStream(Mesh mesh, int stream)
        {
            var size = Info.VertexCount * ChannelsOf(stream).Stride();
            using var bytes =
                new NativeArray<byte>(size, Allocator.TempJob, NativeArrayOptions.UninitializedMemory);
            WriteStream(bytes.GetUnsafePtr(), stream);
            mesh.SetVertexBufferData(bytes, 0, 0, size, stream, Trusted);
        }

        void WriteTo(Mesh.MeshData data, SubmeshList submeshes)
        {
            var info = Info;
            var isShort = info.VertexCount <= ushort.MaxValue;
            var indexSize = isShort ? sizeof(ushort) : sizeof(uint);
            RequireFit((long)info.VertexCount * MeshChannels.Stride(), "vertices");
            RequireFit((long)info.IndexCount * indexSize, "indices");

            data.SetVertexBufferParams(
                info.VertexCount, VertexLayouts.Of(MeshChannels | VertexChannels.Position, IsSplit));
            data.SetIndexBufferParams(info.IndexCount, isShort ? IndexFormat.UInt16 : IndexFormat.UInt32);
            if (submeshes.Count > 0)
            {
                WriteStream(data.GetVertexData<byte>(0).GetUnsafePtr(), 0);
                if (IsSplit) WriteStream(data.GetVertexData<byte>(1).GetUnsafePtr(), 1);
                WriteIndices(data.GetIndexData<byte>().GetUnsafePtr(), info.IndexCount, indexSize);
            }
            data.subMeshCount = submeshes.Count;
            for (var i = 0; i < submeshes.Count; i++) data.SetSubMesh(i, submeshes[i], Trusted);
        }

        VertexChannels ChannelsOf(int stream) =>
            !IsSplit ? MeshChannels : MeshChannels & (stream == 0 ? VertexLayouts.Moving : ~VertexLayouts.Moving);

        void WriteStream(void* vertices, int stream)
        {
            var (info, channels) = (Info, ChannelsOf(stream));
            WriteVertices(vertices, info.VertexCount, channels);
            ColorPalette.Point(vertices, info.VertexCount, info.Channels & channels);
        }

        static void RequireFit(long bytes, string what)
        {
            if (bytes <= int.MaxValue) return;
            throw new MeshkilnException(
                ErrorCode.TooLarge,
                $"the {what} need {bytes} bytes; the limit for one Mesh is 2 GB. Build it in pieces");
        }

        /// <summary>The build that gave a Mesh its indices.</summary>
        sealed class IndexOrigin
        {
            public object Identity;
            public uint Topology;
            public int UVRevision;
        }
    }
}
