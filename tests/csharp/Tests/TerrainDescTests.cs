using System.Collections.Generic;
using System.Linq;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;

/// <summary>A terrain's description in the Inspector, in the background, and in a TerrainData.</summary>
public class TerrainDescTests : QueueTest
{
    static TerrainDesc WithTables()
    {
        var desc = new TerrainDesc { Layers = ColorLayer.Natural(), HeightCurve = AnimationCurve.EaseInOut(0, 0, 1, 1) };
        desc.SetHeightMap(new[] { 0.1f, 0.9f, 0.5f, 0.3f }, 2);
        return desc;
    }

    [Test]
    public void AJobBuildsTheTablesAsTheyWereAtTheCall()
    {
        BuildQueue.WorkerCount = 0;
        var desc = WithTables();
        var (expected, job) = (Keep(Kiln.Terrain(desc)), BuildQueue.Terrain(desc, Keep(new Mesh())));
        desc.SetHeightMap(new float[4], 2);
        desc.HeightCurve.keys = new[] { new Keyframe(0, 1, 0, 0) };
        desc.Layers.ForEach(layer => layer.Color = default);
        BuildQueue.WorkerCount = 1;
        Settle();
        CollectionAssert.AreEqual(expected.vertices, job.Mesh.vertices);
        CollectionAssert.AreEqual(expected.colors32, job.Mesh.colors32);
    }

    [Test]
    public void AWorkerNeverTouchesTheTexture()
    {
        var job = BuildQueue.Terrain(new TerrainDesc { HeightMap = Gray() }, Keep(new Mesh()));
        Settle();
        Assert.AreEqual(3 * 0.2f, job.Mesh.bounds.max.y, 1e-5);
    }

    [Test]
    public void AWarmBuildWithTablesMakesNoGarbage()
    {
        var (desc, textured, shares, heights) = (WithTables(), new TerrainDesc { HeightMap = Gray() }, new float[4], new float[26 * 26]);
        using var mesh = new KilnMesh();
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            shares[0] = i / 20f;
            desc.SetHeightMap(shares, 2);
            mesh.Build(desc);
            mesh.Build(textured);
            mesh.GetTerrainHeights(desc, heights);
        }));
    }

    [Test]
    public void ALayerAddedInTheInspectorPaints()
    {
        var terrain = Add<KilnTerrain>();
        using var inspector = new Inspector(terrain);
        var zeros = new ColorLayer { Color = default, MaxHeight = 0, MaxSlope = 0, Blend = 0 };
        inspector.Set("Description.Layers", new List<ColorLayer> { zeros });
        Session.Tick();
        Assert.AreEqual(new ColorLayer().Color, terrain.Mesh.colors32.Distinct().Single());
        Assert.AreEqual(1, terrain.GetComponent<MeshRenderer>().sharedMaterial.GetFloat("_VertexColors"));
    }

    [Test]
    public void ThePresetIsOneClickAndOneUndo()
    {
        var terrain = Add<KilnTerrain>();
        using var inspector = new Inspector(terrain);
        inspector.Click("Add Natural Colors");
        Session.Tick();
        CollectionAssert.IsSubsetOf(ColorLayer.Natural().Select(layer => layer.Color).Distinct().ToArray(), terrain.Mesh.colors32);
        Undo.PerformUndo();
        Session.Tick();
        Assert.IsEmpty(terrain.Mesh.colors32);
    }

    [Test]
    public void ATerrainDataStandsWhereTheMeshDoes()
    {
        var desc = new TerrainDesc { Rows = 64, Columns = 64, CellSize = 2, Height = 40, NoiseScale = 0.03f, OriginRow = -9 };
        var data = Keep(new TerrainData());
        Kiln.FillTerrainData(desc, data);
        Assert.AreEqual((65, new Vector3(128, 40, 128)), (data.heightmapResolution, data.size));
        foreach (var at in Keep(Kiln.Terrain(desc)).vertices)
            Assert.AreEqual(at.y, data.GetHeight((int)at.x / 2, (int)at.z / 2), 1e-4);

        desc.SetHeightMap(new[] { -1f, 2f }, 2);
        Kiln.FillTerrainData(desc, data);
        Assert.AreEqual((0f, 40f), (data.GetHeight(0, 0), data.GetHeight(1, 0)));
    }

    [TestCase(25, 25, 1f, "power of two")]
    [TestCase(16, 16, 1f, "power of two")]
    [TestCase(64, 128, 1f, "power of two")]
    [TestCase(8192, 8192, 1f, "power of two")]
    [TestCase(64, 64, 0f, "height")]
    [TestCase(64, 64, float.NaN, "height")]
    public void ARefusalLeavesTheTerrainDataAlone(int rows, int columns, float height, string cause)
    {
        var (data, desc) = (Keep(new TerrainData()), new TerrainDesc { Rows = rows, Columns = columns, Height = height });
        AssertFails(ErrorCode.InvalidArgument, cause, () => Kiln.FillTerrainData(desc, data));
        Assert.AreEqual(33, data.heightmapResolution);
    }

    Texture2D Gray()
    {
        var texture = Keep(new Texture2D(1, 1, TextureFormat.RGBA32, false));
        texture.SetPixels32(new[] { new Color32(51, 51, 51, 255) });
        texture.Apply();
        return texture;
    }
}
