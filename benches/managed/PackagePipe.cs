using System;
using Meshkiln;

/// <summary>The same pipe as <see cref="Pipe"/>, through the Unity package, and with UVs.</summary>
internal sealed class PackagePipe : IWorkload
{
    private const VertexChannels Channels = VertexChannels.Position | VertexChannels.Normal | VertexChannels.UV0;

    private readonly KilnMesh mesh = new KilnMesh();
    private readonly PipeDesc desc = new PipeDesc { Segments = 100, Sides = 16, SmoothingSteps = 10 };
    private readonly Vertex[] vertices;
    private readonly int[] indices;

    public PackagePipe()
    {
        mesh.Build(desc);
        vertices = new Vertex[mesh.Info.VertexCount];
        indices = new int[mesh.Info.IndexCount];
    }

    public int Build()
    {
        mesh.Build(desc);
        mesh.WriteVertices(vertices.AsSpan(), Channels);
        mesh.WriteIndices(indices);
        return indices.Length / 3;
    }

#pragma warning disable CS0649 // The library fills these.
    private struct Vertex
    {
        public Vector3 Position, Normal;
        public Vector2 UV;
    }
}
