using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Editor;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;
using static VoxFile;

/// <summary>The frames, layers and materials of .vox files.</summary>
public class ImportVoxSceneTests : ImportTest
{
    const string Path = "Assets/Dance.vox";
    static readonly string[] None = { };

    /// <summary>In 5 frames the root glides and mirrors, while a shape loops through two models. A lamp is on a hidden layer.</summary>
    static readonly byte[] Dance = Of(
        Row(1), Row(1, 2, 1), Row(3),
        Transform(0, None, 1, -1, None, new[] { "_f", "4", "_t", "8 0 4", "_r", "20" }),
        Group(1, 2, 4, 6),
        Transform(2, new[] { "_name", "dancer" }, 3, 0, new[] { "_t", "0 5 0" }),
        Shape(3, new[] { "_loop", "1" }, 0, 1),
        Transform(4, new[] { "_name", "lamp" }, 5, 1, new[] { "_t", "0 0 20" }),
        Shape(5, None, 2),
        Transform(6, new[] { "_name", "floor" }, 7, 0, new[] { "_t", "3 0 0" }),
        Shape(7, None, 0),
        Layer(0, "_name", "stage"), Layer(1, "_name", "lights", "_hidden", "1"),
        Material(2, "_type", "_glass", "_trans", "0.5"), Material(3, "_type", "_emit", "_emit", "1"));

    static KilnScene Load(VoxDesc desc)
    {
        var scene = new KilnScene();
        scene.LoadVox(Dance, "dance.vox", desc);
        return scene;
    }

    static (int, int, int)[] Corners(GameObject root) => Measure.Corners(root)
        .Select(at => ((int)Math.Round(at.x), (int)Math.Round(at.y), (int)Math.Round(at.z)))
        .Distinct().OrderBy(at => at).ToArray();

    static (int, int, int)[] Still(int frame)
    {
        using var scene = Load(new VoxDesc { Frame = frame });
        using var model = Kiln.Instantiate(scene);
        return Corners(model.Root);
    }

    [TestCase(ModelLayout.Hierarchy)]
    [TestCase(ModelLayout.Submodels)]
    public void ThePrefabShowsWhatEachFrameDoesAlone(ModelLayout layout)
    {
        Drop(Path, Dance);
        var import = Apply<VoxImporter>(
            Path, it => (it.Layout, it.StandOnOrigin, it.Description) = (layout, false, new VoxDesc { KeepHidden = true, Animated = true }));
        AssertClean(import);
        var animation = Root(import).GetComponentsInChildren<KilnAnimation>().Single();
        Assert.AreEqual(5, animation.FrameCount);
        foreach (var frame in new[] { 0, 1, 2, 3, 4, 5, -2 })
        {
            animation.Frame = frame;
            CollectionAssert.AreEqual(Still((frame + 5) % 5), Corners(Root(import)), $"frame {frame}");
        }
    }

    [Test]
    public void ItPlaysAtItsRateWithNoGarbageAndCanStayAtItsEnd()
    {
        Engine.IsPlaying = true;
        using var scene = Load(new VoxDesc { Animated = true });
        using var model = Kiln.Instantiate(scene);
        var animation = model.Root.GetComponent<KilnAnimation>();
        animation.FramesPerSecond = 4;
        Engine.Frame(0.75f);
        CollectionAssert.AreEqual(Still(3), Corners(model.Root));

        static long Garbage() => GC.GetAllocatedBytesForCurrentThread() - Engine.OwnBytes;
        var before = Garbage();
        animation.Frame = 2.5;
        Assert.AreEqual(0, Garbage() - before);
        AssertNear(new Vector3(5, 2.5f, 0), model.Root.transform.GetChild(0).localPosition);

        animation.Loop = false;
        Engine.Frame(100);
        Assert.AreEqual(4, animation.Frame);
        (animation.Playing, animation.Frame) = (false, 1);
        Engine.Frame(1);
        Assert.AreEqual(1, animation.Frame);
    }

    [TestCase(ModelLayout.OneMesh)]
    [TestCase(ModelLayout.Instances)]
    public void ALayoutThatCannotMoveSaysSo(ModelLayout layout)
    {
        Drop(Path, Dance);
        var import = Apply<VoxImporter>(Path, it => it.Layout = layout);
        StringAssert.Contains("one of its 5 frames", import.Warnings.Single());
        Assert.AreEqual(0, Root(import).GetComponentsInChildren<KilnAnimation>().Length);
        AssertClean(Apply<VoxImporter>(Path, it => it.Description.Animated = false));
    }

    [Test]
    public void AHiddenLayerIsInactiveAndHasItsColliderAndMaterial()
    {
        Drop(Path, Dance);
        var import = Apply<VoxImporter>(Path, it => (it.Description.KeepHidden, it.GenerateColliders) = (true, true));
        var lamp = Root(import).GetComponentsInChildren<MeshCollider>(true).Single(it => it.gameObject.name == "lamp");
        Assert.IsFalse(lamp.gameObject.activeSelf);
        CollectionAssert.AreEquivalent(new[] { "palette", "glass 2", "emit 3" }, All<UnityEngine.Material>(import).Select(it => it.name).ToArray());

        using var scene = Load(new VoxDesc { KeepHidden = true });
        var node = Enumerable.Range(0, scene.Info.NodeCount).Select(scene.GetNode).Single(it => it.IsHidden);
        Assert.AreEqual(("lamp", "lights", true), (node.Name, scene.GetLayer(node.Layer).Name, scene.GetLayer(node.Layer).IsHidden));
    }

    [Test]
    public void AFramePastTheLastIsAnErrorThatGivesTheRange()
    {
        Drop(Path, Dance);
        StringAssert.Contains("from 0 to 4", Apply<VoxImporter>(Path, it => it.Description.Frame = 5).Errors.Single());
    }
}
