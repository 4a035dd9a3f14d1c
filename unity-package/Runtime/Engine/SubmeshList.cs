using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln
{
    /// <summary>A built mesh's submeshes as Unity describes them, each alone or joined.</summary>
    /// <remarks>Joining leaves one of triangles and, if there are lines, one of those after it. Those of a
    /// displaced Mesh are never joined, since its owner has materials for them.</remarks>
    readonly struct SubmeshList
    {
        readonly KilnMesh source;
        readonly bool isJoined;

        /// <summary>How many of the source's submeshes come before its lines.</summary>
        readonly int faceCount;

        /// <summary>Where a displaced or edited Mesh's submeshes end, or null.</summary>
        readonly int[] ends;

        public SubmeshList(KilnMesh source, bool join)
        {
            this.source = source;
            var count = faceCount = source.Info.SubmeshCount;
            isJoined = join && count > 1;
            while (isJoined && faceCount > 0 && source.GetSubmesh(faceCount - 1).IsLines) faceCount--;
            ends = count > 0 ? source.SubmeshEnds ?? source.Surface?.SubmeshEnds : null;
            Count = ends != null ? ends.Length : !isJoined ? count : faceCount == 0 || faceCount == count ? 1 : 2;
        }

        public int Count { get; }

        public SubMeshDescriptor this[int index]
        {
            get
            {
                if (ends != null)
                {
                    var (whole, start) = (source.Info, index == 0 ? 0 : ends[index - 1]);
                    return new SubMeshDescriptor(start, ends[index] - start) { vertexCount = whole.VertexCount, bounds = whole.Bounds };
                }
                if (isJoined)
                {
                    var all = source.Info;
                    var split = faceCount < all.SubmeshCount ? source.GetSubmesh(faceCount).FirstIndex : all.IndexCount;
                    var joined = index == 0 && faceCount > 0
                        ? new SubMeshDescriptor(0, split)
                        : new SubMeshDescriptor(split, all.IndexCount - split, MeshTopology.Lines);
                    (joined.vertexCount, joined.bounds) = (all.VertexCount, all.Bounds);
                    return joined;
                }
                var part = source.GetSubmesh(index);
                var topology = part.IsLines ? MeshTopology.Lines : MeshTopology.Triangles;
                return new SubMeshDescriptor(part.FirstIndex, part.IndexCount, topology)
                {
                    firstVertex = part.FirstVertex,
                    vertexCount = part.VertexCount,
                    bounds = part.Bounds,
                };
            }
        }

        public bool Matches(Mesh mesh)
        {
            if (mesh.subMeshCount != Count) return false;
            for (var i = 0; i < Count; i++)
                if (mesh.GetSubMesh(i).indexCount != this[i].indexCount) return false;
            return true;
        }
    }
}
