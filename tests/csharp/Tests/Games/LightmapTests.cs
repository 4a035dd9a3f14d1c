using System;
using System.Collections.Generic;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>Lightmap UVs in components, and in the layouts of a model.</summary>
public class LightmapTests : QueueTest
{
    /// <summary>UV1 lies within 0..1, and of a grid of points many are in a triangle and none is in two.</summary>
    internal static void AssertUnwrapped(Mesh mesh)
    {
        const int Side = 101;
        var (uvs, taken) = (mesh.uv2, new HashSet<(int, int)>());
        Assert.IsTrue(uvs.Length > 0 && uvs.All(uv => uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1));
        var corners = Enumerable.Range(0, mesh.subMeshCount).Where(i => mesh.GetSubMesh(i).topology == MeshTopology.Triangles)
            .SelectMany(mesh.GetIndices).Select(index => (X: uvs[index].x * (double)Side, Y: uvs[index].y * (double)Side)).ToArray();
        for (var first = 0; first < corners.Length; first += 3)
        {
            var at = corners.Skip(first).Take(3).ToArray();
            for (var x = (int)at.Min(it => it.X); x < at.Max(it => it.X); x++)
            for (var y = (int)at.Min(it => it.Y); y < at.Max(it => it.Y); y++)
            {
                int Turn(int a, int b) => Math.Sign((at[b].X - at[a].X) * (y + 0.61 - at[a].Y) - (at[b].Y - at[a].Y) * (x + 0.37 - at[a].X));
                if (Math.Abs(Turn(0, 1) + Turn(1, 2) + Turn(2, 0)) == 3) Assert.IsTrue(taken.Add((x, y)), "two triangles share a texel");
            }
        }
        Assert.Greater(taken.Count, Side * Side / 20);
    }

    static void Update(KilnBehaviour component)
    {
        component.MarkDirty();
        Engine.Frame();
        Settle();
    }

    [TestCase(typeof(KilnTerrain), false)]
    [TestCase(typeof(KilnTerrain), true)]
    [TestCase(typeof(KilnPipe), false)]
    [TestCase(typeof(KilnPipe), true)]
    [TestCase(typeof(KilnSurface), false)]
    [TestCase(typeof(KilnVoxels), true)]
    [TestCase(typeof(KilnLDraw), false)]
    [TestCase(typeof(KilnLDraw), true)]
    public void AComponentKeepsItsTrianglesSlotsAndQueriesInAGame(Type type, bool inBackground)
    {
        Engine.IsPlaying = true;
        Floor(0);
        var component = (KilnBehaviour)Keep(new GameObject()).AddComponent(type);
        if (component is KilnLDraw model) model.File = Keep(LDrawAsset.Create(OptimizeTests.House, "house.mpd"));
        component.BuildInBackground = inBackground;
        Update(component);
        float Query() => component switch { KilnTerrain it => it.HeightAt(new Vector3(1, 0, 1)), KilnPipe it => it.Length, _ => 1 };
        string[] Slots() => component.GetComponent<MeshRenderer>().sharedMaterials.Select(it => it.name).ToArray();
        var (corners, slots, answer) = (Measure.Corners(component.Mesh), Slots(), Query());
        Assert.Greater(Math.Abs(answer), 0);

        foreach (var isOn in new[] { true, true, false })
        {
            component.GenerateLightmapUVs = isOn;
            Update(component);
            Assert.AreEqual(isOn, component.Mesh.HasVertexAttribute(VertexAttribute.TexCoord1));
            if (isOn) AssertUnwrapped(component.Mesh);
            CollectionAssert.AreEqual(corners, Measure.Corners(component.Mesh));
            CollectionAssert.AreEqual(slots, Slots());
            Assert.AreEqual(answer, Query());
        }
    }

    [TestCase(false)]
    [TestCase(true)]
    public void ABadResolutionKeepsTheLastMeshAndItsAnswers(bool inBackground)
    {
        var terrain = Add<KilnTerrain>();
        var (top, height) = (terrain.Mesh.bounds.max.y, terrain.HeightAt(new Vector3(1, 0, 1)));
        (terrain.BuildInBackground, terrain.GenerateLightmapUVs, terrain.Lightmap.Resolution) = (inBackground, true, 0);
        terrain.Description.Height *= 2;
        ExpectLog(LogType.Error, "resolution");
        Update(terrain);
        Assert.AreEqual((top, height), (terrain.Mesh.bounds.max.y, terrain.HeightAt(new Vector3(1, 0, 1))));
    }

    [TestCase(false)]
    [TestCase(true)]
    public void ADisplacedMeshKeepsItsSubmeshes(bool inBackground)
    {
        var source = Keep(Kiln.Terrain(new TerrainDesc { Rows = 1, Columns = 2, Height = 0 }));
        source.subMeshCount = 2;
        for (var i = 0; i < 2; i++) source.SetSubMesh(i, new SubMeshDescriptor(6 * i, 6) { vertexCount = 6, bounds = source.bounds });
        var surface = Add<KilnSurface>();
        surface.Description = new SurfaceDesc { Kind = SurfaceKind.Displacement, Source = source, Formula = "x" };
        surface.BuildInBackground = inBackground;
        foreach (var isOn in new[] { false, true, true, false })
        {
            surface.GenerateLightmapUVs = isOn;
            Update(surface);
            Assert.AreEqual((2, 6), (surface.Mesh.subMeshCount, surface.Mesh.GetSubMesh(1).indexCount));
            if (isOn) AssertUnwrapped(surface.Mesh);
        }
    }

    [TestCase(ModelLayout.Hierarchy)]
    [TestCase(ModelLayout.Submodels)]
    [TestCase(ModelLayout.OneMesh)]
    public void ALayoutIsUnwrappedOnceItHasMergedItsParts(ModelLayout layout)
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(PrintAndLineTests.Model, "top.mpd", desc: new LDrawDesc { Scale = 1, EdgeLines = true });
        using var plain = Kiln.Instantiate(scene);
        using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = layout, Lightmap = new UnwrapDesc() });
        foreach (var mesh in model.Meshes) AssertUnwrapped(mesh);
        new Picture(model.Root).AssertSameAs(new Picture(plain.Root), 1e-4f);
        AssertFails(ErrorCode.InvalidArgument, "resolution",
            () => Kiln.Instantiate(scene, options: new ModelOptions { Layout = layout, Lightmap = new UnwrapDesc { Resolution = 0 } }));
    }

    [Test]
    public void TooManyChartsAndInstancesAreWarnedOf()
    {
        using var scene = OptimizeTests.Load(null);
        var small = new UnwrapDesc { Resolution = 16 };
        ExpectLog(LogType.Warning, "house.ldr.*charts");
        Kiln.Instantiate(scene, options: new ModelOptions { Lightmap = small }).Dispose();
        ExpectLog(LogType.Warning, "no lightmaps");
        Kiln.Instantiate(scene, options: new ModelOptions { Layout = ModelLayout.Instances, Lightmap = small }).Dispose();

        var component = Add<KilnLDraw>();
        (component.File, component.GenerateLightmapUVs, component.Lightmap) = (Keep(LDrawAsset.Create(OptimizeTests.House, "a.mpd")), true, small);
        ExpectLog(LogType.Warning, "charts");
        component.Rebuild();
        StringAssert.Contains("charts", component.Warnings.Single());
    }
}
