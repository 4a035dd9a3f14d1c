using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>What a surface that moves writes, allocates and gives its collider.</summary>
public class SurfaceUpdateTests : QueueTest
{
    [TearDown]
    public void ForgetThePalette() => SetPalette(false);

    [TestCase(SurfaceKind.Height, "k*x^2")]
    [TestCase(SurfaceKind.Height, "k*sqrt(x)")]
    [TestCase(SurfaceKind.Parametric, "(u, k*u*v, v)")]
    [TestCase(SurfaceKind.Displacement, "k*x^2")]
    [TestCase(SurfaceKind.Displacement, "k*sqrt(x)")]
    public void AParameterRewritesOnlyTheFirstStream(SurfaceKind kind, string formula)
    {
        var (desc, mesh) = (Small(kind, formula), Keep(new Mesh()));
        if (formula.Contains("sqrt")) ExpectLog(LogType.Warning, "left out");
        Assert.IsTrue(Kiln.Surface(desc.Set("k", 9), mesh));
        var changes = 0;
        Assert.AreEqual(0, AllocationTests.Garbage(i => changes += Kiln.Surface(desc.Set("k", i + 1), mesh) ? 1 : 0));
        Assert.AreEqual((0, 1, 23, 0), (changes, mesh.WholeUploads, mesh.VertexUploads, mesh.SecondStreamUploads));
        Assert.AreEqual(1, mesh.GetVertexAttribute(3).stream);
        AssertIsFresh(desc, mesh);
    }

    /// <summary>The formulas with a condition have a window that slides by whole cells.</summary>
    [TestCase(SurfaceKind.Height, "abs(x - k/8) < 0.2 ? 0 : sqrt(-1)")]
    [TestCase(SurfaceKind.Parametric, "(u, abs(u - 3.14 - 0.785k) < 1.2 ? 0 : sqrt(-1), v)")]
    [TestCase(SurfaceKind.Parametric, "(u, k*u, v)")]
    [TestCase(SurfaceKind.Implicit, "x + y/100 - 0.03 - k/100")]
    [TestCase(SurfaceKind.Displacement, "abs(x - k/8) < 0.2 ? 0 : sqrt(-1)")]
    public void EveryChangeGivesWhatAFreshBuildDoes(SurfaceKind kind, string formula)
    {
        var (desc, mesh) = (Small(kind, formula).Set("k", 0), Keep(new Mesh()));
        using var built = new KilnMesh();
        var changes = new Action[]
        {
            () => { }, () => desc.Set("k", 1), () => desc.Set("k", -1), () => desc.SizeZ = 3, () => desc.Upright = true,
            () => desc.VRange = new Vector2(4, 1), () => built.Build(new TerrainDesc()), () => SetPalette(true),
            () => desc.Set("k", 2), () => desc.CellsZ = 3,
        };
        foreach (var change in changes)
        {
            change();
            built.Build(desc);
            built.ApplyTo(mesh);
            AssertIsFresh(desc, mesh);
        }
    }

    [Test]
    public void AFunctionMakesNoGarbage()
    {
        var (desc, mesh, height) = (Small(SurfaceKind.Height, ""), Keep(new Mesh()), 0f);
        desc.Function = (_, results) => results.Fill(height);
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            height = i;
            Kiln.Surface(desc, mesh);
        }));
        Assert.AreEqual((19f, 1), (mesh.bounds.max.y, mesh.WholeUploads));
    }

    [Test]
    public void HolesThatComeAndGoMakeNoGarbageAndWarnOnce()
    {
        Engine.IsPlaying = true;
        var surface = Add<KilnSurface>();
        surface.Description = Small(SurfaceKind.Height, "sqrt(x + k)");
        ExpectLog(LogType.Warning, "left out");
        var (warned, changes) = (0, 0);
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            surface.Description.Set("k", i % 3 * 0.3f);
            surface.Rebuild();
            warned += surface.Warnings.Count;
            changes += surface.TopologyChanged ? 1 : 0;
        }));
        Assert.AreEqual((2 + 14, 23), (warned, changes));
        surface.Rebuild();
        Assert.IsFalse(surface.TopologyChanged);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AThrottledColliderLagsAndGetsTheLastChange(bool inBackground)
    {
        var (surface, shape) = Throttled(inBackground);
        var heights = Enumerable.Range(1, 10).Select(step =>
        {
            surface.Description.Set("k", step);
            surface.MarkDirty();
            Pass(0.25);
            Assert.AreEqual(step, surface.Mesh.bounds.max.y);
            return shape.Cooked[0].y;
        }).ToArray();
        CollectionAssert.AreEqual(new float[] { 0, 0, 0, 4, 4, 4, 4, 8, 8, 8 }, heights);
        Pass(0.25);
        Assert.AreEqual(8, shape.Cooked[0].y);
        Pass(0.25);
        var last = shape.Cooked;
        Assert.AreEqual(10, last[0].y);
        Pass(5);
        Assert.AreSame(last, shape.Cooked);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void TheLastGoodChangeReachesTheColliderWhileRebuildsFail(bool inBackground)
    {
        var (surface, shape) = Throttled(inBackground);
        surface.Description.Set("k", 5);
        surface.MarkDirty();
        Pass(0.25);
        surface.Description.Formula = "t + unknown";
        surface.MarkDirty();
        ExpectLog(LogType.Error, "unknown");
        Pass(0.25);
        Assert.AreEqual(0, shape.Cooked[0].y);
        Pass(0.5);
        Assert.AreEqual(5, shape.Cooked[0].y);
        surface.enabled = false;
        BuildQueue.Flush();
    }

    [TestCase("t = 2; x*t", false)]
    [TestCase("x /* t */", false)]
    [TestCase("x*t", true)]
    public void OnlyAUseOfTimeMovesASurface(string formula, bool moves)
    {
        Engine.IsPlaying = true;
        var (surface, rebuilds) = (Add<KilnSurface>(), 0);
        surface.Description = Small(SurfaceKind.Height, formula);
        surface.Rebuild();
        surface.Rebuilt += _ => rebuilds++;
        Engine.Frame();
        Assert.AreEqual(moves ? 1 : 0, rebuilds);
    }

    static void SetPalette(bool isNeeded) =>
        typeof(Kiln).Assembly.GetType("Meshkiln.ColorPalette").GetProperty("IsNeeded").SetValue(null, isNeeded);

    /// <summary>Lets real time go by, then runs frames until a background build has had time to end.</summary>
    static void Pass(double seconds)
    {
        Time.Clock += seconds;
        for (var frame = 0; frame < 2; frame++)
        {
            Engine.Frame();
            BuildQueue.Flush();
        }
    }

    (KilnSurface, MeshCollider) Throttled(bool inBackground)
    {
        Engine.IsPlaying = true;
        Time.Clock = Math.Ceiling(Time.Clock);
        var surface = Add<KilnSurface>();
        (surface.Description, surface.ColliderInterval) = (Small(SurfaceKind.Height, "k").Set("k", 0), 1);
        (surface.GenerateCollider, surface.BuildInBackground) = (true, inBackground);
        surface.MarkDirty();
        Pass(0);
        return (surface, surface.GetComponent<MeshCollider>());
    }

    SurfaceDesc Small(SurfaceKind kind, string formula) => new SurfaceDesc
    {
        Kind = kind, Formula = formula, CellsX = 8, CellsY = 8, CellsZ = 8,
        Source = Keep(Kiln.Surface(new SurfaceDesc { CellsX = 8, CellsZ = 8 })),
    };

    /// <summary>The truth is read through spans, so it passes through no Mesh and no stream.</summary>
    static void AssertIsFresh(SurfaceDesc desc, Mesh mesh)
    {
        using var fresh = new KilnMesh();
        fresh.Build(desc);
        T[] Read<T>(VertexChannels channel) where T : unmanaged
        {
            var items = new T[fresh.Info.VertexCount];
            fresh.WriteVertices(items.AsSpan(), channel);
            return items;
        }
        var indices = new int[fresh.Info.IndexCount];
        fresh.WriteIndices(indices);
        Assert.IsNotEmpty(indices);
        CollectionAssert.AreEqual(indices, mesh.triangles);
        CollectionAssert.AreEqual(Read<Vector3>(VertexChannels.Position), mesh.vertices);
        CollectionAssert.AreEqual(Read<Vector3>(VertexChannels.Normal), mesh.normals);
        CollectionAssert.AreEqual(Read<Vector4>(VertexChannels.Tangent), mesh.tangents);
        CollectionAssert.AreEqual(Read<Vector2>(VertexChannels.UV0), mesh.uv);
    }
}
