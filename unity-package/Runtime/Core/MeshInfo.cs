using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What a <see cref="KilnMesh"/> holds.</summary>
    public readonly struct MeshInfo
    {
        readonly mk_mesh_info native;

        internal MeshInfo(mk_mesh_info native) => this.native = native;

        /// <summary>The length that a vertex buffer needs.</summary>
        public int VertexCount => checked((int)native.vertex_count);

        /// <summary>The length that an index buffer needs.</summary>
        public int IndexCount => checked((int)native.index_count);

        /// <summary>An empty mesh has none.</summary>
        public int SubmeshCount => (int)native.submesh_count;

        /// <summary>How many <see cref="KilnMesh.GetWarnings"/> gives.</summary>
        public int WarningCount => (int)native.warning_count;

        /// <summary>What the generator gave. Any other channel is written with a neutral value.</summary>
        public VertexChannels Channels => (VertexChannels)native.attributes;

        /// <summary>
        /// Stays the same while the indices and the vertex count do. If a rebuild left it
        /// unchanged, only the vertices need writing again.
        /// </summary>
        public uint Topology => native.topology;

        /// <summary>The least box around the mesh.</summary>
        public Bounds Bounds => native.bounds.ToUnity();
    }

    /// <summary>A range of indices that is drawn with one material.</summary>
    public readonly struct SubmeshInfo
    {
        readonly mk_submesh native;

        internal SubmeshInfo(mk_submesh native) => this.native = native;

        /// <summary>Whether its indices are pairs that make lines, not triples.</summary>
        public bool IsLines => native.primitive == NativeMethods.MK_LINES;

        /// <summary>Where it starts in the index buffer.</summary>
        public int FirstIndex => (int)native.first_index;

        /// <summary>The indices count from the mesh's first vertex.</summary>
        public int IndexCount => (int)native.index_count;

        /// <summary>The start of a range of vertices that holds all that it uses.</summary>
        public int FirstVertex => (int)native.first_vertex;

        /// <summary>The length of that range.</summary>
        public int VertexCount => (int)native.vertex_count;

        /// <summary>In a flattened scene, the index of its material in that scene. In a Mesh that was read, its number there. Otherwise 0.</summary>
        public int Material => (int)native.material;

        /// <summary>The least box around it.</summary>
        public Bounds Bounds => native.bounds.ToUnity();
    }
}
