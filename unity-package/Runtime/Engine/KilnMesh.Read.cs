using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>Becomes a copy of a readable mesh's vertices, with these triangles as its one submesh.</summary>
        internal void Read(Mesh source, int[] indices)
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
