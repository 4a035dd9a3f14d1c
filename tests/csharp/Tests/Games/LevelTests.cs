using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

/// <summary>What an optimised model shows from each distance, and in a component.</summary>
public class LevelTests : QueueTest
{
    /// <summary>The height of a view of 60 degrees, one metre away.</summary>
    static readonly float Spread = 2 * MathF.Tan(MathF.PI / 6);

    [TestCase(0)]
    [TestCase(100)]
    public void NoLevelShowsWhileItsErrorIsOverAPixelAndEachSoonAfter(float splitSize)
    {
        using var scene = OptimizeTests.Load(new OptimizeDesc { LodCount = 5, SplitSize = splitSize, Separate = { "tür" } });
        var parent = Keep(new GameObject()).transform;
        parent.localScale = Vector3.one * 3;
        using var model = Kiln.Instantiate(scene, parent);
        var errors = Enumerable.Range(0, scene.Info.NodeCount).Select(scene.GetNode).Where(it => it.Lod >= 0)
            .GroupBy(it => it.Parent, it => 3 * it.LodError).Select(it => it.ToArray()).ToArray();
        var groups = model.Root.GetComponentsInChildren<LODGroup>();
        Assert.AreEqual(errors.Length, groups.Length);
        foreach (var (group, error) in groups.Zip(errors, (a, b) => (a, b)))
        {
            var center = group.transform.TransformPoint(group.localReferencePoint);
            var radius = group.GetLODs().SelectMany(it => it.renderers).SelectMany(it => Measure.Corners(it.gameObject))
                .Max(corner => Vector3.Distance(corner, center));
            Assert.Greater(error[4], 0);
            for (var distance = radius * 1.01f; distance < 500 * radius; distance *= 1.05f)
            {
                var (level, pixel) = (group.LevelIn(distance * Spread), (distance - radius) * Spread / 1080);
                Assert.LessOrEqual(error[level], pixel);
                if (level < 4 && distance > 4 * radius) Assert.Greater(error[level + 1], pixel / 2);
            }
            Assert.AreEqual(-1, group.LevelIn(3 * group.size * 1100));
        }
    }

    [Test]
    public void ACopyDrawsEachLevelAsThatLevelAloneDoes()
    {
        using var scene = OptimizeTests.Load(new OptimizeDesc { Lod = 1, LodCount = 2 });
        using var model = Kiln.Instantiate(scene);
        var copy = Keep(Object.Instantiate(model.Root));
        var group = copy.GetComponent<LODGroup>();
        for (var level = 0; level < 2; level++)
        {
            using var one = OptimizeTests.Load(new OptimizeDesc { Lod = 1 + level });
            using var alone = Kiln.Instantiate(one);
            Assert.IsEmpty(alone.Root.GetComponentsInChildren<LODGroup>());
            var viewHeight = 0.999f * group.size / group.GetLODs()[level].screenRelativeTransitionHeight;
            new Picture(copy, viewHeight).AssertSameAs(new Picture(alone.Root), 1e-4f);
        }
    }

    [Test]
    public void LevelsWithEqualErrorsStillHaveFallingThresholds()
    {
        using var scene = new KilnScene();
        scene.LoadLDraw(Fixtures.Wings, "bird.mpd", desc: OptimizeTests.Optimized(new OptimizeDesc { LodCount = 3 }));
        Assert.AreEqual(scene.GetNode(2).LodError, scene.GetNode(3).LodError);
        using var model = Kiln.Instantiate(scene);
        Assert.AreEqual(3, model.Root.GetComponent<LODGroup>().GetLODs().Length);
    }

    [TestCase(ModelLayout.OneMesh)]
    [TestCase(ModelLayout.Submodels)]
    [TestCase(ModelLayout.Instances)]
    public void FromNearEveryLayoutDrawsTheFirstLevel(ModelLayout layout)
    {
        using var scene = OptimizeTests.Load(new OptimizeDesc { LodCount = 2, SplitSize = 100, Separate = { "tür" } });
        Picture Draw(ModelLayout chosen)
        {
            using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = chosen });
            return new Picture(model.Root);
        }
        Assert.AreEqual(scene.Info.TriangleCount, Draw(ModelLayout.Hierarchy).Triangles);
        Draw(layout).AssertSameAs(Draw(ModelLayout.Hierarchy), 1e-3f);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AComponentHasASlotForEachFinishAndKeepsItsFields(bool inBackground)
    {
        var component = Add<KilnLDraw>();
        (component.File, component.BuildInBackground) = (Keep(LDrawAsset.Create(OptimizeTests.House, "house.mpd")), inBackground);
        component.Description = OptimizeTests.Optimized(new OptimizeDesc { Lod = 2, LodCount = 5, Separate = { "tür" } });
        component.MarkDirty();
        Engine.Frame();
        // A job has its own copy of the names.
        component.Description.Optimization.Separate.Add("roof");
        Settle();
        using var scene = OptimizeTests.Load(new OptimizeDesc { Lod = 2, Separate = { "tür" } });
        Assert.AreEqual((scene.Info.TriangleCount, 5), ((long)component.TriangleCount, component.Description.Optimization.LodCount));
        Assert.AreEqual(2, component.GetComponent<MeshRenderer>().sharedMaterials.Length);
    }

    [Test]
    public void AComponentsInspectorShowsWhatOneMeshCanUse()
    {
        using var inspector = new Inspector(Add<KilnLDraw>());
        string[] Shown() => inspector.Look().Where(it => it.Contains("Optimization")).Select(it => it.Split('.').Last()).ToArray();
        Assert.IsEmpty(Shown());
        inspector.Set("Description.Optimize", true);
        CollectionAssert.AreEqual(new[] { "Remove", "MergeFaces", "Separate", "Lod" }, Shown());
    }
}
