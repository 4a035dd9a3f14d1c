using System;
using System.IO;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>Opens each sample's real scene, and plays it.</summary>
public class SampleTests : EngineTest
{
    const string Samples = "unity-package/Samples~";

    SceneFile scene;

    /// <summary>The terrain lies all around its camera, and has a test of its own.</summary>
    [Test]
    public void EverySampleShowsSomethingInFrontOfItsCamera()
    {
        foreach (var sample in Directory.GetDirectories(Samples).Select(Path.GetFileName).Where(name => name != "Terrain"))
        {
            Play(sample);
            Assert.AreEqual("1", scene.Single("Light")["m_Type"].Text, "HDRP sets up only a directional light by itself");
            var camera = Find("Main Camera").transform;
            var halfView = Math.PI / 360 * int.Parse(scene.Single("Camera")["field of view"].Text);
            var shown = scene.Objects.Where(it => it.GetComponentsInChildren<MeshRenderer>().Any()).ToArray();
            Assert.IsNotEmpty(shown, sample);
            foreach (var target in shown)
            {
                var corners = Measure.Corners(target);
                var middle = (Measure.Min(corners) + Measure.Max(corners)) / 2;
                var toward = (middle - camera.position).normalized;
                Assert.Greater(Vector3.Dot(toward, camera.forward), Math.Cos(halfView), $"{sample}: {target.name}");
                Assert.IsTrue(target.GetComponentsInChildren<MeshRenderer>().All(it => it.sharedMaterial != null));
            }
            DestroyWhatWasMade();
            Engine.Frame();
        }
    }

    [TestCase("Pipe", "Pipe")]
    [TestCase("Surface", "Bowl")]
    [TestCase("Voxels", "Pyramid")]
    public void AComponentShowsBeforePlay(string sample, string name)
    {
        Open(sample);
        Engine.Frame();
        Assert.IsNotEmpty(Measure.Corners(Find(name)));
    }

    [TestCase("ViewDistance:", "View:", "saves no field View")]
    [TestCase("  ViewDistance:", "  error:", "saves no field error")]
    [TestCase("11500000, guid: ", "11500000, guid: 0", "No file has the GUID")]
    public void AStaleSceneIsNoticed(string right, string wrong, string fault)
    {
        var thrown = Assert.Throws<InvalidDataException>(() => Open("Terrain", text => text.Replace(right, wrong)));
        StringAssert.Contains(fault, thrown.Message);
    }

    [Test]
    public void ThePipeJoinsTheMovingMachinesAndLiesOnTheHills()
    {
        // In many projects this layer is a pipe's ground, and the sample's hills are not on it.
        LayerMask.Names["Terrain"] = 9;
        Play("Pipe");
        var machines = new[] { Find("Pump").transform, Find("Tank").transform };
        for (var frame = 0; frame < 8; frame++)
        {
            var before = machines.Select(machine => machine.position).ToArray();
            Engine.Frame(1.5f);
            var wall = Find("Pipe").GetComponent<KilnPipe>().Mesh.vertices;
            foreach (var (machine, was) in machines.Zip(before, ValueTuple.Create))
            {
                Assert.Greater(Vector3.Distance(was, machine.position), 1);
                Assert.AreEqual(0.6, HeightAboveGround(machine.position), 1e-3);
                Assert.AreEqual(0.2, wall.Min(point => Vector3.Distance(point, machine.position)), 0.01);
            }
            var middle = wall.Where(point => Math.Abs(point.x) < 2).Where((_, i) => i % 3 == 0);
            Assert.AreEqual(0, middle.Min(HeightAboveGround), 0.1);
        }
        Assert.AreEqual(0.5f, Find("Pipe").GetComponent<MeshRenderer>().sharedMaterial.color.g);
    }

    [Test]
    public void ThePipeNeverFolds()
    {
        // The machines are both back at their starts after 20π seconds.
        Play("Pipe");
        while (Time.time < 20 * Math.PI)
        {
            Engine.Frame(0.25f);
            Assert.IsEmpty(Find("Pipe").GetComponent<KilnPipe>().Warnings, $"at {Time.time} s");
        }
    }

    [Test]
    public void TheBowlFollowsItsTwoSines()
    {
        Play("Surface");
        for (var frame = 0; frame < 4; frame++)
        {
            Engine.Frame(0.13f);
            var (a, b) = (0.8 * Math.Sin(10 * Time.time), 0.8 * Math.Sin(5 * Time.time));
            var points = Find("Bowl").GetComponent<KilnSurface>().Mesh.vertices;
            Assert.Less(points.Max(it => Math.Abs(a * it.x * it.x + b * it.z * it.z - it.y)), 1e-5);
        }
    }

    [Test]
    public void TheSurfaceSampleShowsTheOtherPresets()
    {
        Play("Surface");
        var shown = Find("Presets").GetComponentsInChildren<KilnSurface>();
        Assert.AreEqual(5, shown.Where(it => it.TriangleCount > 1000).Select(it => it.Description.Formula).Distinct().Count());
    }

    [Test]
    public void TheFlightStaysAboveTheLandThroughAShift()
    {
        // The stand-in would take long to check every triangle out to the horizon.
        Open("Terrain", text => text.Replace("ViewDistance: 1500", "ViewDistance: 20"), play: true);
        var (land, camera) = (Find("Land").GetComponent<KilnTerrainStreamer>(), Find("Main Camera").transform);
        for (var frame = 0; frame < 60; frame++)
        {
            Engine.Frame(0.5f);
            Assert.That(camera.position.y - land.HeightAt(camera.position), Is.InRange(30f, 140f));
        }
        Assert.Greater(land.Description.OriginRow, 0);
        Assert.AreEqual(30 * 80 / land.Description.CellSize, land.ToGrid(camera.position).Row, 1);
        var ground = Engine.Objects.OfType<MeshFilter>().Where(it => it.gameObject.activeInHierarchy);
        Assert.IsTrue(ground.Any(it => Vector3.Distance(it.transform.position, camera.position) < 300));
    }

    [Test]
    public void ThePyramidIsTakenApartAndBuiltAgain()
    {
        Open("Voxels", play: true);
        var voxels = Find("Pyramid").GetComponent<KilnVoxels>();
        Assert.AreEqual(2 * 102, voxels.Mesh.triangles.Length / 3);
        for (var edit = 1; edit <= 2 * 27; edit++)
        {
            Engine.Frame(0.2f);
            Assert.AreEqual(Math.Abs(27 - edit), Measure.Volume(Measure.Corners(voxels.Mesh)), 1e-3);
        }
        Assert.AreEqual(2 * 102, voxels.Mesh.triangles.Length / 3);
    }

    [Test]
    public void TheCottageLoadsWithNoWarningAndGoesWithItsLoader()
    {
        Play("LDraw");
        Assert.AreEqual(35, Find("Model").GetComponentsInChildren<MeshRenderer>().Length);
        Find("Model").SetActive(false);
        Engine.Frame();
        Assert.AreEqual(0, Engine.Count<Mesh>());
    }

    static float HeightAboveGround(Vector3 point)
    {
        Assert.IsTrue(Physics.Raycast(point + Vector3.up * 50, Vector3.down, out var ground));
        return point.y - ground.point.y;
    }

    GameObject Find(string name) => scene.Objects.Single(it => it.name == name);

    void Play(string sample)
    {
        Open(sample, play: true);
        Engine.Frame();
    }

    void Open(string sample, Func<string, string> edit = null, bool play = false)
    {
        Engine.IsPlaying = play;
        var text = File.ReadAllText($"{Samples}/{sample}/{sample}.unity");
        scene = new SceneFile(edit?.Invoke(text) ?? text, $"{Samples}/{sample}");
        scene.Open(made => Keep(made));
    }
}
