using System;
using System.Linq;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>Displacing a Mesh or a KilnMesh.</summary>
public class SurfaceSourceTests : QueueTest
{
    [TestCase(false)]
    [TestCase(true)]
    public void SubmeshesAndChannelsAreKeptAndTheSourceIsNotTouched(bool inBackground)
    {
        var (source, mesh) = (Strip(), Keep(new Mesh()));
        var version = source.Version;
        if (inBackground) BuildQueue.Surface(Raise(source, "x/2"), mesh);
        else Kiln.Surface(Raise(source, "x/2"), mesh);
        Settle();
        CollectionAssert.AreEqual(source.vertices.Select(it => new Vector3(it.x, it.x / 2, it.z)), mesh.vertices);
        AssertNear(new Vector3(-1, 2, 0).normalized, mesh.normals[3]);
        Assert.AreEqual(3, mesh.subMeshCount);
        for (var i = 0; i < 3; i++) CollectionAssert.AreEqual(source.GetIndices(i), mesh.GetIndices(i));
        CollectionAssert.AreEqual(source.uv, mesh.uv);
        CollectionAssert.AreEqual(source.uv2, mesh.uv2);
        CollectionAssert.AreEqual(source.uv3, mesh.uv3);
        CollectionAssert.AreEqual(source.uv4, mesh.uv4);
        CollectionAssert.AreEqual(source.colors32, mesh.colors32);
        Assert.AreEqual(version, source.Version);
    }

    [Test]
    public void HolesComeOutOfTheirOwnSubmeshes()
    {
        var (desc, mesh) = (Raise(Strip(), "1/(x - k)"), Keep(new Mesh()));
        ExpectLog(LogType.Warning, "left out");
        Assert.AreEqual(0, AllocationTests.Garbage(i => Kiln.Surface(desc.Set("k", i % 8), mesh)));
        for (var k = 0; k <= 7; k++)
        {
            Kiln.Surface(desc.Set("k", k), mesh);
            for (var part = 0; part < 3; part++)
            {
                var all = desc.Source.GetIndices(part);
                var kept = all.Where((_, i) => all.Skip(i / 3 * 3).Take(3).All(corner => desc.Source.vertices[corner].x != k));
                CollectionAssert.AreEqual(kept, mesh.GetIndices(part));
            }
        }
    }

    [Test]
    public void ASourceIsReadOnceUntilItIsKnownToHaveChanged()
    {
        var (desc, mesh) = (Raise(Strip(), "1"), Keep(new Mesh()));
        Kiln.Surface(desc, mesh);
        desc.Source.SetUVs(1, new Vector2[14]);
        Kiln.Surface(desc, mesh);
        Assert.AreEqual(new Vector2(5, 1), mesh.uv2[5]);
        Kiln.MarkSourceDirty(desc.Source);
        Kiln.Surface(desc, mesh);
        Assert.AreEqual(new Vector2(0, 0), mesh.uv2[5]);

        desc.Source.SetVertices(desc.Source.vertices.Select(it => it + Vector3.up).ToArray());
        desc.Source.RecalculateBounds();
        Kiln.Surface(desc, mesh);
        Assert.AreEqual(2, mesh.bounds.max.y);
    }

    [Test]
    public void AJobKeepsTheSourceAsItWasWhenQueued()
    {
        BuildQueue.WorkerCount = 0;
        var desc = Raise(Strip(), "1");
        var job = BuildQueue.Surface(desc, Keep(new Mesh()));
        Kiln.MarkSourceDirty(desc.Source);
        UnityEngine.Object.DestroyImmediate(desc.Source);
        BuildQueue.Flush();
        Assert.AreEqual(14, job.Mesh.vertexCount);
    }

    [Test]
    public void ABadSourceIsNamed()
    {
        var (desc, mesh) = (Raise(Strip(), "1"), Keep(new Mesh()));
        AssertFails(ErrorCode.InvalidArgument, "\"Strip\" is also the mesh to fill", () => Kiln.Surface(desc, desc.Source));
        var job = BuildQueue.Surface(desc, desc.Source);
        ExpectLog(LogType.Exception, "also the mesh to fill");
        Settle();
        Assert.IsNotNull(job.Error);
        Assert.AreEqual(0, desc.Source.bounds.max.y);

        (desc.Source = Strip()).UploadMeshData(markNoLongerReadable: true);
        desc.Source.IsKeptByTheEditor = true;
        AssertFails(ErrorCode.InvalidArgument, "\"Strip\" is not readable; tick Read/Write", () => Kiln.Surface(desc, mesh));

        var lines = (desc.Source = Strip()).GetSubMesh(1);
        lines.topology = MeshTopology.Lines;
        desc.Source.SetSubMesh(1, lines);
        AssertFails(ErrorCode.InvalidArgument, "Lines in submesh 1", () => Kiln.Surface(desc, mesh));

        (desc.Source = Strip()).SetUVs(0, Enumerable.Repeat(new Vector2(float.NaN, 0), 14).ToArray());
        AssertFails(ErrorCode.InvalidArgument, "\"Strip\" cannot be used", () => Kiln.Surface(desc, mesh));

        desc.Source = null;
        AssertFails(ErrorCode.InvalidArgument, "needs a source mesh", () => Kiln.Surface(desc, mesh));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AKilnMeshIsDisplacedAsItIsNow(bool inBackground)
    {
        using var source = new KilnMesh();
        var (desc, mesh) = (Raise(null, "2"), Keep(new Mesh()));
        desc.KilnSource = source;
        foreach (var scale in new[] { 1f, 3f })
        {
            var ground = new TerrainDesc { Rows = 3, Columns = 3, Height = 0, UVScale = scale };
            source.Build(ground);
            if (inBackground) BuildQueue.Surface(desc, mesh);
            else Kiln.Surface(desc, mesh);
            Settle();
            var flat = Keep(Kiln.Terrain(ground));
            CollectionAssert.AreEqual(flat.vertices.Select(it => it + Vector3.up * 2), mesh.vertices);
            CollectionAssert.AreEqual(flat.uv, mesh.uv);
        }
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AComponentFollowsItsSourceAndHasAMaterialForEachSubmesh(bool inBackground)
    {
        var (surface, other) = (Add<KilnSurface>(), Add<KilnSurface>());
        using var inspector = new Inspector(surface);
        Engine.Inspect(surface, () => (surface.Description, surface.BuildInBackground) = (Raise(Strip(), "1"), inBackground));
        Settle();
        Assert.AreEqual(3, surface.GetComponent<MeshRenderer>().sharedMaterials.Count(it => it != null));
        surface.Description.Source.SetUVs(1, new Vector2[14]);
        inspector.Click("Rebuild");
        Assert.AreEqual(new Vector2(0, 0), surface.Mesh.uv2[5]);

        // Both slopes have the same counts and bounds.
        inspector.Set("Description.Source", other.Mesh);
        inspector.Set("Description.Formula", "0");
        foreach (var slope in new[] { 1, -1 })
        {
            other.Description = new SurfaceDesc { Formula = "k*x", CellsX = 2, CellsZ = 2 }.Set("k", slope);
            other.Rebuild();
            Engine.Frame();
            Settle();
            Assert.AreEqual(-0.5f * slope, surface.Mesh.vertices[0].y);
        }
        Assert.AreEqual(1, surface.GetComponent<MeshRenderer>().sharedMaterials.Length);
    }

    static SurfaceDesc Raise(Mesh source, string formula) =>
        new SurfaceDesc { Kind = SurfaceKind.Displacement, Source = source, Formula = formula };

    /// <summary>Six cells along X, from 0 to 6, in three submeshes, with every channel.</summary>
    Mesh Strip()
    {
        var mesh = Keep(Kiln.Terrain(new TerrainDesc { Rows = 1, Columns = 6, Height = 0, Layers = ColorLayer.Natural() }));
        mesh.name = "Strip";
        for (var set = 0; set < 4; set++)
        {
            if (!mesh.HasVertexAttribute(VertexAttribute.TexCoord0 + set)) mesh.AddEmpty(VertexAttribute.TexCoord0 + set);
            mesh.SetUVs(set, Enumerable.Range(0, 14).Select(i => new Vector2(i, set)).ToArray());
        }
        mesh.SetColors(Enumerable.Range(0, 14).Select(i => new Color32((byte)i, 2, 3, 4)).ToArray());
        mesh.subMeshCount = 3;
        foreach (var (part, start, count) in new[] { (0, 0, 6), (1, 6, 18), (2, 24, 12) })
            mesh.SetSubMesh(part, new SubMeshDescriptor(start, count) { vertexCount = 14, bounds = mesh.bounds });
        return mesh;
    }
}
