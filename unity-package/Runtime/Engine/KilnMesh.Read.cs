using System;
using Meshkiln.Native;
using UnityEngine;
using UnityEngine.Rendering;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>If set, a Mesh gets submeshes that end at these indices, some of which may be empty.</summary>
        internal int[] SubmeshEnds { get; set; }

        /// <summary>
        /// Becomes a copy of a readable Mesh of triangles, on the main thread. An empty submesh is left out, and
        /// <see cref="SubmeshInfo.Material"/> has the others' numbers. Colours are rounded to bytes. A Mesh with
        /// bones, blend shapes or more UVs than four pairs is refused, since they would be lost.
        /// </summary>
        public void Read(Mesh source)
        {
            Argument.Alive(source, nameof(source));
            MeshkilnException Refusal(string fault) =>
                Argument.Invalid($"the mesh \"{source.name}\" {fault}");

            var submeshes = TrianglesOf(source, Refusal);
            if (source.blendShapeCount > 0) throw Refusal("has blend shapes, which would be lost");
            for (var i = 0; i < source.vertexAttributeCount; i++)
            {
                var channel = source.GetVertexAttribute(i);
                if (channel.attribute > VertexAttribute.TexCoord3 || (channel.attribute >= VertexAttribute.TexCoord0 && channel.dimension > 2))
                    throw Refusal($"has {channel.attribute} with {channel.dimension} numbers, which would be lost");
            }
            var ends = Read(source, submeshes);
            if (ends.Length > 1) SetSubmeshes(ends);
        }

        /// <summary>Each submesh's indices. <paramref name="refusal"/> ends a sentence about the mesh.</summary>
        internal static int[][] TrianglesOf(Mesh mesh, Func<string, MeshkilnException> refusal)
        {
            // The Editor could read it all the same, and a player could not.
            if (!mesh.isReadable) throw refusal("is not readable; tick Read/Write in its import settings");
            var submeshes = new int[mesh.subMeshCount][];
            for (var i = 0; i < submeshes.Length; i++)
            {
                var topology = mesh.GetSubMesh(i).topology;
                if (topology != MeshTopology.Triangles) throw refusal($"has {topology} in submesh {i}; only triangles are read");
                submeshes[i] = mesh.GetIndices(i);
            }
            return submeshes;
        }

        /// <summary>Becomes a copy of a mesh's vertices, with all these triangles as one submesh. Gives where each list ends.</summary>
        internal int[] Read(Mesh source, int[][] submeshes)
        {
            var (ends, total) = (new int[submeshes.Length], 0);
            for (var i = 0; i < ends.Length; i++) ends[i] = total += submeshes[i].Length;
            var indices = new int[total];
            for (var i = 0; i < ends.Length; i++) submeshes[i].CopyTo(indices, ends[i] - submeshes[i].Length);
            Read(source, indices);
            return ends;
        }

        void Read(Mesh source, int[] indices)
        {
            var streams = stackalloc mk_stream[ChannelTable.Count + 1];
            var (count, vertices) = (0, source.vertexCount);
            // A channel that the mesh lacks is an empty array, which pins as null.
            void Add(uint attribute, void* data)
            {
                if (data == null) return;
                var (format, size) = ChannelTable.Describe((int)attribute);
                streams[count++] = new mk_stream { attribute = attribute, format = format, data = data, size = (nuint)vertices * (nuint)size };
            }

            using var mesh = Lease();
            fixed (void* positions = source.vertices, normals = source.normals, tangents = source.tangents,
                colors = source.colors32, uv0 = source.uv, uv1 = source.uv2, uv2 = source.uv3, uv3 = source.uv4,
                corners = indices)
            {
                Add(MK_POSITION, positions);
                Add(MK_NORMAL, normals);
                Add(MK_TANGENT, tangents);
                Add(MK_COLOR, colors);
                Add(MK_UV0, uv0);
                Add(MK_UV1, uv1);
                Add(MK_UV2, uv2);
                Add(MK_UV3, uv3);
                var size = (nuint)indices.Length * sizeof(int);
                if (corners != null)
                    streams[count++] = new mk_stream { attribute = MK_INDEX, format = MK_UINT32, data = corners, size = size };
                mk_error error;
                Status.Check(mk_mesh_read(mesh.Pointer, streams, (nuint)count, (uint)vertices, (uint)indices.Length, &error), &error);
            }
        }
    }
}
