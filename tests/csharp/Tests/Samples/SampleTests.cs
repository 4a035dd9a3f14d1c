using System;
using System.IO;
using System.Linq;
using Meshkiln;
using Meshkiln.Samples;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>Opens each sample's real scene, and plays it.</summary>
public class SampleTests : EngineTest
{
    const string Samples = "unity-package/Samples~";

    SceneFile scene;

    /// <summary>The terrain and the voxel world lie all around their cameras, and have tests of their own.</summary>
    [Test]
    public void EverySampleShowsSomethingInFrontOfItsCamera()
    {
        foreach (var sample in Directory.GetDirectories(Samples).Select(Path.GetFileName).Where(name => name is not ("Terrain" or "VoxelWorld")))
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

    [TestCase("Pipe", "Pump")]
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
    public void TheMachinesStandOnTheHillsAndAreJoinedBeforePlay()
    {
        Open("Pipe");
        Engine.Frame();
        var pipe = Find("Pipes").GetComponent<KilnPipeNetwork>().Connections.Single();
        Assert.IsTrue(pipe.Length > 8 && pipe.Warnings.Count == 0);
        foreach (var place in new[] { Find("Pump").transform.position, Find("Tank").transform.position })
            Assert.AreEqual(Find("Hills").GetComponent<KilnTerrain>().HeightAt(place), place.y, 0.01);
    }

    [Test]
    public void ThePipeFollowsADraggedMachineOverTheHills()
    {
        Play("Pipe");
        var (yard, hills) = (Find("Pipes").GetComponent<Yard>(), Find("Hills").GetComponent<KilnTerrain>());
        var inlet = Find("Inlet").GetComponent<KilnPort>();
        Assert.AreSame(Find("Tank").transform, yard.Press(Above(5, 2)));
        for (var step = 0; step < 60; step++)
        {
            yard.Drag(Above(-5 + 7 * MathF.Cos(step / 9f), -2 + 5.5f * MathF.Sin(step / 9f)));
            Engine.Frame();
            var pipe = inlet.Connection;
            Assert.IsNull(pipe.Error, $"step {step}");
            Assert.IsEmpty(pipe.Warnings, $"step {step}");
            AssertNear(inlet.transform.position, pipe.Sample(pipe.Length).Position, 1e-3f);
            for (var distance = 0f; distance < pipe.Length; distance += 0.2f)
                Assert.IsFalse(pipe.Sample(distance).Position.y - hills.HeightAt(pipe.Sample(distance).Position) < 0.14, $"step {step}");
        }
    }

    [Test]
    public void APlacedTankBranchesOffAndWaterFlowsToIt()
    {
        Play("Pipe");
        var (yard, network) = (Find("Pipes").GetComponent<Yard>(), Find("Pipes").GetComponent<KilnPipeNetwork>());
        var placed = yard.Press(Above(0, 7));
        yard.Turn(Above(0, 7));
        AssertNear(Vector3.forward, placed.forward);
        Engine.Frame();
        var branch = network.Connections[1];
        Assert.AreEqual((placed, network.Connections[0], (string)null), (branch.To.transform.parent, branch.Trunk, branch.Error));
        for (var frame = 0; frame < 3; frame++)
        {
            Engine.Frame(0.25f);
            var expected = branch.Sample(2 * Time.time).Position;
            Assert.IsTrue(yard.transform.Children.Any(water => water.gameObject.activeSelf && water.position == expected));
        }
        yard.Remove(Above(0, 7));
        Engine.Frame();
        Engine.Frame();
        Assert.AreEqual(1, network.Connections.Count);
    }

    [Test]
    public void TheMousePlacesAndDragsAMachine()
    {
        Play("Pipe");
        var yard = Find("Pipes").GetComponent<Yard>();
        void Mouse(EventType type, float x, float y) => Gui.Run(() =>
        {
            Event.current.mousePosition = new Vector2(x, y);
            typeof(Yard).GetMethod("OnGUI", Duplicate.Declared).Invoke(yard, null);
        }, type);
        Mouse(EventType.MouseDown, 300, 400);
        var placed = Engine.Objects.OfType<BoxCollider>().Single(it => !scene.Objects.Contains(it.gameObject)).transform;
        Assert.Less(placed.position.z, -2);
        Mouse(EventType.MouseDrag, 400, 400);
        Mouse(EventType.MouseUp, 400, 400);
        Mouse(EventType.MouseDrag, 100, 400);
        Assert.Greater(placed.position.x, 2);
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
        Assert.AreEqual(30 * 80 / land.Description.CellSize, land.WorldToGrid(camera.position).Row, 1);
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
    public void ThePlayerDigsBuildsSavesAndLoads()
    {
        Application.persistentDataPath = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
        try
        {
            Play("VoxelWorld");
            var (land, view) = (Find("World").GetComponent<KilnVoxelWorld>(), Camera.main);
            string[] Send(Component script, EventType type, int button = 0, string control = null) => Gui.Run(() =>
            {
                (Event.current.mousePosition, Event.current.button, Event.current.keyCode) = (new Vector2(300, 400), button, KeyCode.W);
                script.GetType().GetMethod("OnGUI", Duplicate.Declared).Invoke(script, null);
            }, type, control);
            var builder = land.GetComponent<Builder>();
            Send(builder, EventType.Repaint, control: "Load");
            StringAssert.Contains("VoxelWorld.bytes", Send(builder, EventType.Repaint)[0]);
            Assert.IsTrue(land.Raycast(view.ScreenPointToRay(new Vector3(300, 200, 0)), out var hit));

            Send(builder, EventType.Repaint, control: "Glass");
            Send(builder, EventType.MouseDown, button: 1);
            Assert.AreEqual(6, land.World[hit.Cell + hit.Normal]);
            Send(builder, EventType.Repaint, control: "Save");
            Send(builder, EventType.MouseDown);
            Send(builder, EventType.MouseDown);
            Assert.AreEqual((0, 0), (land.World[hit.Cell + hit.Normal], land.World[hit.Cell]));
            Send(builder, EventType.Repaint, control: "Load");
            Assert.AreEqual((6, hit.Value), (land.World[hit.Cell + hit.Normal], land.World[hit.Cell]));

            Engine.Frame();
            var shown = new Picture(Engine.Objects.OfType<GameObject>().Single(it => it.name == "Meshkiln chunks"));
            Assert.AreEqual(12, shown.Shapes.Count(it => it.Material == "Transparent Blocks"), 6);
            Assert.Greater(shown.Shapes.Count(it => it.Material == "Cutout Blocks"), 1000);

            Send(view.GetComponent<Walker>(), EventType.KeyDown);
            for (var frame = 0; frame < 4; frame++) Engine.Frame(0.25f);
            Assert.AreEqual(24 + 10 / Math.Sqrt(2), view.transform.position.x, 1e-3);
            Assert.AreEqual(0, land.World[land.WorldToCell(view.transform.position)]);
            DestroyWhatWasMade();
            Engine.Frame();
        }
        finally
        {
            Directory.Delete(Application.persistentDataPath, true);
        }
    }

    [Test]
    public void TheCottageLoadsWithNoWarningAndGoesWithItsLoader()
    {
        Play("LDraw");
        Assert.AreEqual(35, Find("Model").GetComponentsInChildren<MeshRenderer>().Length);
        Find("Model").SetActive(false);
        Engine.Frame();
        Assert.AreEqual(0, Engine.Count<Mesh>());

        var loader = Find("Model").GetComponent<MonoBehaviour>();
        loader.GetType().GetField("optimize", Duplicate.Declared).SetValue(loader, true);
        Find("Model").SetActive(true);
        Assert.AreEqual(5, Find("Model").GetComponentsInChildren<LODGroup>().Single().GetLODs().Length);
    }

    [Test]
    public void ThePlayerSearchesBuildsUndoesAndExports()
    {
        Application.persistentDataPath = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
        try
        {
            Play("Bricks");
            var (model, workshop) = (Find("Model").GetComponent<KilnBricks>(), Find("Model").GetComponent<Workshop>());
            string[] Send(EventType type, string control = null, object value = null, float x = 320) => Gui.Run(() =>
            {
                Event.current.mousePosition = new Vector2(x, 300);
                typeof(Workshop).GetMethod("OnGUI", Duplicate.Declared).Invoke(workshop, null);
            }, type, control, value);
            Send(EventType.KeyDown, "Text", "brick 2x2");
            Send(EventType.MouseDown, "Yellow", x: 20);
            Send(EventType.MouseDown, Send(EventType.Repaint).First(it => it.StartsWith("Brick 2")), x: 20);
            Assert.AreEqual(2, model.Builder.ItemCount, "a click on the panel builds nothing");
            Send(EventType.MouseDown);
            Send(EventType.MouseDown);
            Send(EventType.MouseDown, "Undo", x: 20);
            Send(EventType.MouseDown, "Export", x: 20);
            Send(EventType.MouseDown, "Redo", x: 20);
            Assert.AreEqual(4, model.Builder.ItemCount);
            Send(EventType.MouseDown, "Load", x: 20);
            Engine.Frame();
            var parts = model.gameObject.GetComponentsInChildren<KilnPart>();
            Assert.AreEqual((3, "brick-2x2.dat", 14), (parts.Length, parts[2].File, parts[2].Color));
            Assert.AreEqual(4, model.Builder.GetConnections(parts[2].Item).Sum(it => it.Studs));
            DestroyWhatWasMade();
            Engine.Frame();
        }
        finally
        {
            Directory.Delete(Application.persistentDataPath, true);
        }
    }

    static Ray Above(float x, float z) => new Ray(new Vector3(x, 50, z), Vector3.down);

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
