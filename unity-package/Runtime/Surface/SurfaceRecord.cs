using System;

namespace Meshkiln
{
    /// <summary>What a <see cref="KilnMesh"/> must know of its last surface to give it to a Mesh.</summary>
    sealed class SurfaceRecord
    {
        /// <summary>All that UVs depend on, apart from the topology. A tuple of more than seven would make garbage on Mono.</summary>
        (SurfaceKind Kind, (int, int) Cells, (float, float) U, (float, float) V, SourceMesh Source) mapping;

        int[] keptIndices = Array.Empty<int>();
        bool hadLooseUVs;

        /// <summary>The mesh's topology number after that build.</summary>
        public uint Topology { get; private set; }

        /// <summary>The formula or the function.</summary>
        public object Shape { get; private set; }

        /// <summary>The Unity mesh that it displaced, or null.</summary>
        public SourceMesh Source => mapping.Source;

        /// <summary>Whether UVs can outlast a change of a parameter. An implicit surface's follow its vertices.</summary>
        public bool KeepsUVs => mapping.Kind != SurfaceKind.Implicit;

        /// <summary>While this and the topology stay the same, so do the UVs and colours.</summary>
        public int UVRevision { get; private set; }

        /// <summary>Where each submesh of <see cref="Source"/> ends in the indices. Null unless it has several.</summary>
        public int[] SubmeshEnds { get; private set; }

        public void Note(KilnMesh built, SurfaceDesc desc, SourceMesh source)
        {
            var info = built.Info;
            var (u, v) = (desc.URange, desc.VRange);
            var next = (desc.Kind, (desc.CellsX, desc.CellsZ), (u.x, u.y), (v.x, v.y), source);
            // A parametric surface's holes can move and leave its indices as they were. A KilnMesh can
            // have been built again, with other UVs.
            var hasLooseUVs = desc.Kind == SurfaceKind.Parametric ? info.WarningCount > 0
                : desc.Kind == SurfaceKind.Displacement && source == null;
            if (source != Source || info.Topology != Topology) FindSubmeshes(built, source);
            if (hasLooseUVs || hadLooseUVs || next != mapping) UVRevision++;
            (mapping, hadLooseUVs, Topology) = (next, hasLooseUVs, info.Topology);
            Shape = (object)desc.Function ?? desc.Formula;
        }

        /// <summary>Follows an edit that left the triangles in their order, and so in their submeshes.</summary>
        public void KeepThrough(uint newTopology) => Topology = newTopology;

        void FindSubmeshes(KilnMesh built, SourceMesh source)
        {
            if (source is not { SubmeshCount: > 1 })
            {
                SubmeshEnds = null;
                return;
            }
            if (SubmeshEnds?.Length != source.SubmeshCount) SubmeshEnds = new int[source.SubmeshCount];
            if (keptIndices.Length < source.IndexCount) keptIndices = new int[source.IndexCount];
            var kept = keptIndices.AsSpan(0, built.Info.IndexCount);
            if (!kept.IsEmpty) built.WriteIndices(kept);
            source.FindEnds(SubmeshEnds, kept);
        }
    }
}
