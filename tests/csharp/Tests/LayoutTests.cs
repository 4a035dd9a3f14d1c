using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Editor;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

/// <summary>Every layout draws what the hierarchy draws.</summary>
public class LayoutTests : ImportTest
{
    const string XWing = "30051-1-x-wing-fighter-mini.mpd", Asset = "Assets/model.mpd";
    const string Part = "0 FILE a.dat\n0 !LDRAW_ORG Unofficial_Part\n" + Tetrahedron;

    static readonly ModelLayout[] Others = { ModelLayout.OneMesh, ModelLayout.Submodels, ModelLayout.Instances };

    static KilnScene Load(string text)
    {
        var scene = new KilnScene();
        scene.LoadLDraw(Utf8(text), "model.mpd", desc: new LDrawDesc { Scale = 1 });
        return scene;
    }

    Picture AssertAllAlike(KilnScene scene)
    {
        var parent = Keep(new GameObject()).transform;
        (parent.localPosition, parent.localScale) = (new Vector3(5, 6, 7), new Vector3(1, 2, 1.5f));
        Picture Draw(ModelLayout layout)
        {
            using var model = Kiln.Instantiate(scene, parent, new ModelOptions { Layout = layout });
            return new Picture(model.Root);
        }
        var expected = Draw(ModelLayout.Hierarchy);
        foreach (var layout in Others) Draw(layout).AssertSameAs(expected, 0.002f);
        return expected;
    }

    [Test]
    public void TheXWing()
    {
        using var library = new LDrawLibrary(InCorpus("ldraw/complete.zip"));
        using var scene = new KilnScene();
        scene.LoadLDraw(InCorpus($"ldraw/models/{XWing}"), library, new LDrawDesc { Scale = 1, EdgeLines = true });
        var picture = AssertAllAlike(scene);
        Assert.AreEqual(CorpusTests.Row("ldraw/models.tsv", XWing)("triangles"), picture.Triangles);
        Assert.Greater(picture.Lines, 1000);
    }

    [Test]
    public void MirroredSubmodels()
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(Fixtures.Wings, "bird.mpd", desc: new LDrawDesc { Scale = 1 });
        Assert.AreEqual(12, AssertAllAlike(scene).Triangles);
    }

    [Test]
    public void AVoxScene()
    {
        using var scene = new KilnScene();
        scene.LoadVox(InCorpus("vox/test_multiple_model_scene.vox"), new VoxDesc { Greedy = true });
        AssertAllAlike(scene);
    }

    [Test]
    public void EqualSubmodelsInEqualColoursShareAMesh()
    {
        using var scene = Load($"0 FILE top.ldr\n1 4 {Here} pair.ldr\n1 4 70.3 1 9 0.6 0 0.8 0 1 0 -0.8 0 0.6 pair.ldr\n"
            + "1 1 0 50 0 1 0 0 0 1 0 0 0 1 pair.ldr\n1 4 0 90 0 1 0 0 0 1 0 0 0 1 wide.ldr\n"
            + $"0 FILE pair.ldr\n1 16 {Here} a.dat\n1 2 9.1 0 0 1 0 0 0 1 0 0 0 1 a.dat\n"
            + $"0 FILE wide.ldr\n1 16 {Here} a.dat\n1 2 20 0 0 1 0 0 0 1 0 0 0 1 a.dat\n{Part}");
        AssertAllAlike(scene);
        using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = ModelLayout.Submodels });
        Assert.AreEqual(1 + 4, model.Root.GetComponentsInChildren<Transform>().Length);
        var shown = model.Root.GetComponentsInChildren<MeshFilter>().Select(filter => filter.sharedMesh);
        CollectionAssert.AreEqual(new[] { 0, 0, 1, 2 }, shown.Select(mesh => model.Meshes.ToList().IndexOf(mesh)).ToArray());
    }

    [Test]
    public void InstancesComeInBatchesFollowTheirObjectAndMakeNoGarbage()
    {
        var row = Enumerable.Range(0, 1100).Select(i => $"1 4 {i * 10} 0 0 1 0 0 0 1 0 0 0 1 a.dat\n");
        using var scene = Load($"0 FILE row.ldr\n{string.Concat(row)}{Part}");
        using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = ModelLayout.Instances });
        var root = model.Root.transform;
        Assert.AreEqual(0, root.childCount);
        Engine.Frame();
        (root.localPosition, model.Root.layer) = (new Vector3(0, 3, 0), 5);
        Engine.Frame();
        CollectionAssert.AreEqual(new[] { 511, 511, 78 }, Graphics.Drawn.Select(call => call.Places.Length).ToArray());
        AssertNear(new Vector3(10990, 3, 0), Graphics.Drawn[2].Places[77].MultiplyPoint3x4(Vector3.zero));
        Assert.IsTrue(Graphics.Drawn.All(call => call.Settings is { layer: 5, receiveShadows: true }));
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            root.localPosition = new Vector3(i, 0, 0);
            Engine.Frame();
        }));
    }

    [Test]
    public void InstancesStopWithTheirObjectTheirAssetsOrTheDevice()
    {
        using var scene = Load($"0 FILE top.ldr\n1 4 {Here} a.dat\n{Part}");
        var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = ModelLayout.Instances });
        var copy = Keep(Object.Instantiate(model.Root));
        Assert.AreEqual(8, new Picture(copy).Triangles);
        model.Root.SetActive(false);
        Assert.AreEqual(4, new Picture(copy).Triangles);
        SystemInfo.supportsInstancing = false;
        Assert.AreEqual(0, new Picture(copy).Triangles);
        SystemInfo.supportsInstancing = true;
        model.Dispose();
        Assert.AreEqual(0, new Picture(copy).Triangles);
    }

    [Test]
    public void AnUnknownLayoutIsRefused()
    {
        using var scene = Load(Part);
        Assert.Throws<MeshkilnException>(() => Kiln.Instantiate(scene, options: new ModelOptions { Layout = (ModelLayout)9 }));
    }

    [Test]
    public void TheImportersLayoutsDrawAndCollideAlike()
    {
        Drop(Asset, PrintAndLineTests.Model);
        Picture Draw(ModelLayout layout)
        {
            var import = Apply<LDrawImporter>(Asset, it =>
            {
                (it.Layout, it.Description.EdgeLines, it.GenerateColliders) = (layout, true, true);
                it.GenerateLightmapUVs = layout != ModelLayout.Instances;
            });
            AssertClean(import);
            Assert.AreEqual(2, All<Texture2D>(import).Length);
            var placed = Object.Instantiate(Root(import));
            var picture = new Picture(placed);
            var solid = placed.GetComponentsInChildren<MeshCollider>()
                .SelectMany(shape => shape.Cooked.Select(shape.transform.TransformPoint)).ToArray();
            Assert.AreEqual(8 * 3, solid.Length);
            var drawn = picture.Shapes.Where(shape => shape.Corners.Length == 3).SelectMany(shape => shape.Corners);
            AssertNear(Measure.Max(drawn), Measure.Max(solid));
            Object.DestroyImmediate(placed);
            return picture;
        }
        var expected = Draw(ModelLayout.Hierarchy);
        Assert.AreEqual((8, 4), (expected.Triangles, expected.Lines));
        foreach (var layout in Others) Draw(layout).AssertSameAs(expected, 1e-5f);
        StringAssert.Contains("no lightmaps", Apply<LDrawImporter>(Asset, it => it.GenerateLightmapUVs = true).Warnings.Single());
    }
}
