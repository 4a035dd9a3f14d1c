using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

/// <summary>The components in the Editor: saving, prefabs, reloads, Play mode and builds.</summary>
public class SessionTests : QueueTest
{
    static KilnBehaviour[] Live => Engine.Objects.OfType<KilnBehaviour>().ToArray();

    static int Generated => Engine.Objects.Count(it => it is Mesh or Material or Texture);

    /// <summary>Each shows a mesh of its own with live materials, and there is no other mesh.</summary>
    static void AssertWhole(int count)
    {
        Assert.AreEqual((count, count), (Live.Select(it => it.Mesh).Distinct().Count(), Engine.Count<Mesh>()));
        foreach (var component in Live)
        {
            Assert.AreEqual(component.Mesh.triangles.Length, 3 * component.TriangleCount);
            Assert.AreSame(component.Mesh, component.GetComponent<MeshFilter>().sharedMesh);
            Assert.AreSame(component.Mesh, component.gameObject.Components.OfType<MeshCollider>().Single().sharedMesh);
            var slots = component.GetComponent<MeshRenderer>().sharedMaterials;
            Assert.IsTrue(slots.Length == component.Mesh.subMeshCount && slots.All(slot => slot != null));
        }
    }

    KilnBehaviour[] AddAll(bool inBackground)
    {
        var (surface, pipe) = (Add<KilnSurface>(), Add<KilnPipe>());
        (surface.Description.CellsX, surface.Description.CellsZ, pipe.Description.Grounded) = (4, 4, false);
        var all = new KilnBehaviour[] { surface, pipe, Add<KilnTerrain>(), Add<KilnVoxels>(), Add<KilnLDraw>() };
        foreach (var it in all) Engine.Inspect(it, () => (it.GenerateCollider, it.BuildInBackground) = (true, inBackground));
        Settle();
        AssertWhole(5);
        return all;
    }

    [Test]
    public void EditsAndUndoAskForOneFrameAndOneRebuild()
    {
        var terrain = Add<KilnTerrain>();
        var (raised, invoked) = (0, 0);
        terrain.Rebuilt += it => raised += it.TriangleCount == 2 * 25 * it.GetComponent<KilnTerrain>().Description.Rows ? 1 : 100;
        terrain.OnRebuilt.AddListener(() => invoked++);
        // Undo writes the fields and calls OnValidate, as the Inspector does.
        foreach (var rows in new[] { 3, 4, 25, 2 }) Engine.Inspect(terrain, () => terrain.Description.Rows = rows);
        Assert.AreEqual(0, raised);
        Session.Tick();
        Session.Tick(sceneChanged: true);
        Assert.AreEqual((1, 1), (raised, invoked));
    }

    [Test]
    public void AListenerThatThrowsDoesNotFailTheBuild()
    {
        var terrain = Add<KilnTerrain>();
        terrain.Rebuilt += _ => throw new ArgumentException("the listener's own");
        ExpectLog(LogType.Exception, "the listener's own");
        terrain.Rebuild();
        Assert.IsNull(terrain.Error);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void WarningsLastAsLongAsTheirCause(bool inBackground)
    {
        var surface = Add<KilnSurface>();
        ExpectLog(LogType.Warning, ".");
        Engine.Inspect(surface, () => (surface.Description.Formula, surface.BuildInBackground) = ("sqrt(x)", inBackground));
        Settle();
        Assert.AreEqual(1, surface.Warnings.Count);
        Engine.Inspect(surface, () => surface.Description.Formula = "x");
        Settle();
        Assert.AreEqual(0, surface.Warnings.Count);
    }

    [Test]
    public void TheSaveCheckSeesAnOrdinaryMeshAndItsOverride()
    {
        var instance = PrefabUtility.Place(PrefabUtility.Store(Add<MeshFilter>().gameObject));
        instance.GetComponent<MeshFilter>().sharedMesh = Keep(new Mesh());
        CollectionAssert.AreEqual(new[] { "embedded Mesh", "override m_Mesh" }, Session.Save());
    }

    [TestCase(false, false)]
    [TestCase(true, true)]
    public void ScenesAndPrefabInstancesSaveNothingGenerated(bool inBackground, bool asPrefab)
    {
        var assets = AddAll(inBackground).Select(it => PrefabUtility.Store(it.gameObject)).ToArray();
        Assert.IsTrue(assets.All(it => it.GetComponent<KilnBehaviour>().Mesh == null));
        var instances = Array.ConvertAll(assets, PrefabUtility.Place);
        Settle();
        Assert.IsTrue(instances.All(it => PrefabUtility.GetPropertyModifications(it).Length > 0));
        foreach (var component in Live) component.Rebuilt += _ => Assert.Fail("Saving needs no rebuild.");
        CollectionAssert.IsEmpty(Session.Save(asPrefab));
        AssertWhole(10);
        Session.Tick(sceneChanged: true);
        CollectionAssert.IsEmpty(Session.Save(asPrefab));
    }

    [Test]
    public void AUsersMaterialOnAnInstanceStaysAnOverride()
    {
        var terrain = Add<KilnTerrain>();
        var renderer = PrefabUtility.Place(PrefabUtility.Store(terrain.gameObject)).GetComponent<MeshRenderer>();
        var own = renderer.sharedMaterial = Keep(new Material(renderer.sharedMaterial) { name = "Moss" });
        Session.Tick();
        CollectionAssert.AreEqual(new[] { "embedded Material", "override m_Materials.Array.data[0]" }, Session.Save());
        Assert.AreSame(own, renderer.sharedMaterial);
    }

    [Test]
    public void RevertingAnInstanceIsMended()
    {
        var instances = AddAll(false).Select(it => PrefabUtility.Place(PrefabUtility.Store(it.gameObject))).ToArray();
        Settle();
        foreach (var instance in instances) PrefabUtility.SetPropertyModifications(instance, new PropertyModification[0]);
        Assert.IsTrue(instances.All(it => it.GetComponent<MeshFilter>().sharedMesh == null));
        Session.Tick(sceneChanged: true);
        AssertWhole(10);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void ADuplicateNeverShowsItsOriginalsMesh(bool inBackground)
    {
        var originals = AddAll(inBackground);
        foreach (var original in originals)
        {
            var copy = Object.Instantiate(original.gameObject);
            Assert.AreNotSame(original.Mesh, copy.GetComponent<MeshFilter>().sharedMesh);
            Assert.AreNotSame(original.Mesh, copy.GetComponent<MeshCollider>().sharedMesh);
        }
        foreach (var original in originals) Object.DestroyImmediate(original.gameObject);
        Settle();
        AssertWhole(5);
    }

    [TestCase(false, false, false)]
    [TestCase(false, true, true)]
    [TestCase(true, false, true)]
    [TestCase(true, true, false)]
    public void ReloadsAndPlayModeLeakNothing(bool reloadScripts, bool reloadScene, bool inBackground)
    {
        AddAll(inBackground);
        var before = Generated;
        Action[] events =
        {
            Session.ReloadScripts, () => Session.EnterPlayMode(reloadScripts, reloadScene),
            Session.ReloadScripts, Session.ExitPlayMode,
        };
        foreach (var happen in events.Concat(events))
        {
            foreach (var component in Live) component.MarkDirty();
            Tick();
            happen();
            Settle();
            AssertWhole(5);
            Assert.AreEqual(before, Generated);
        }
    }

    [TestCase(false)]
    [TestCase(true)]
    public void StaticObjectsAreKeptOutOfBatchingAndBuildTheirOwnMeshInAPlayer(bool isBuild)
    {
        const StaticEditorFlags Others = StaticEditorFlags.OccluderStatic;
        foreach (var it in AddAll(false))
            GameObjectUtility.SetStaticEditorFlags(it.gameObject, Others | StaticEditorFlags.BatchingStatic);
        if (isBuild) Session.BuildAndRun();
        else Session.EnterPlayMode(reloadScripts: false, reloadScene: true);
        Settle();
        AssertWhole(5);
        Assert.IsTrue(Live.All(it => GameObjectUtility.GetStaticEditorFlags(it.gameObject) == Others));
    }

    [Test]
    public void InTheBackgroundTheMainThreadNeitherFillsNorCooks()
    {
        var all = AddAll(inBackground: true);
        Assert.AreEqual((5, 5), (Probe.Fill.OnWorkers, Probe.Bake.OnWorkers));
        Assert.AreEqual(0, all.Sum(it => it.GetComponent<MeshCollider>().OwnCookings));

        var terrain = all.OfType<KilnTerrain>().Single();
        ExpectLog(LogType.Error, "cell_size is 0");
        Engine.Inspect(terrain, () => terrain.Description.CellSize = 0);
        Settle();
        StringAssert.Contains("cell_size", terrain.Error);
        AssertWhole(5);
    }

    [Test]
    public void AMovingSurfaceInTheBackgroundIsNotStarved()
    {
        Engine.IsPlaying = true;
        var (surface, shown) = (Add<KilnSurface>(), 0);
        (surface.Description, surface.BuildInBackground) = (new SurfaceDesc { Formula = "t", CellsX = 2 }, true);
        surface.Rebuilt += _ => shown++;
        for (var frame = 0; frame < 20; frame++)
        {
            surface.MarkDirty();
            Tick();
        }
        Assert.GreaterOrEqual(shown, 9);
        Assert.AreEqual(Engine.Time, surface.Mesh.bounds.max.y, 0.07);
    }

    [Test]
    public void DestroyingAComponentWaitsForItsCooking()
    {
        var terrain = Add<KilnTerrain>();
        using var hold = new Hold(Probe.Bake);
        Engine.Inspect(terrain, () => terrain.GenerateCollider = terrain.BuildInBackground = true);
        hold.TickUntilReached();
        var job = terrain.Job;
        hold.ReleaseWhenBlocked();
        Object.DestroyImmediate(terrain.gameObject);
        Assert.AreEqual((true, 0), (job.IsCanceled, Engine.Count<Mesh>()));
    }

    [Test]
    public void APipeWaitsForGroundThatIsStillBeingBuilt()
    {
        var land = Add<KilnTerrain>();
        land.enabled = false;
        land.transform.localPosition = new Vector3(-2, -3, -2);
        (land.Description.Height, land.GenerateCollider, land.BuildInBackground) = (0, true, true);
        var pipe = Add<KilnPipe>();
        (pipe.Description, land.enabled) = (PipeTests.Straight(), true);
        Settle();
        Assert.AreEqual(-3 + pipe.Description.Radius, PipeTests.Middle(Measure.Corners(pipe.gameObject)), 1e-4);
    }

    [Test]
    public void APipeWaitsForTheFirstColliderOfGroundThatIsAlreadyShown()
    {
        Engine.IsPlaying = true;
        var land = Add<KilnTerrain>();
        Assert.IsNotNull(land.Mesh);
        land.transform.localPosition = new Vector3(-2, -3, -2);
        (land.Description.Height, land.GenerateCollider, land.BuildInBackground) = (0, true, true);
        land.MarkDirty();
        var pipe = Add<KilnPipe>();
        pipe.Description = PipeTests.Straight();
        Settle();
        Assert.AreEqual(-3 + pipe.Description.Radius, PipeTests.Middle(Measure.Corners(pipe.gameObject)), 1e-4);
    }

    [Test]
    public void APipeDoesNotWaitForEverForGroundThatStaysEmpty()
    {
        var nothing = Add<KilnVoxels>();
        Array.Clear(nothing.Grid.Cells, 0, nothing.Grid.Cells.Length);
        (nothing.GenerateCollider, nothing.BuildInBackground) = (true, true);
        var pipe = Add<KilnPipe>();
        pipe.Description.Grounded = false;
        for (var tick = 0; tick < 10; tick++)
        {
            nothing.MarkDirty();
            Tick();
        }
        Assert.AreEqual(0, nothing.TriangleCount);
        Assert.IsNotNull(pipe.Mesh);
        Settle();
    }

    [Test]
    public void DestroyInPlayModeLeavesNothingAfterTheFrame()
    {
        Engine.IsPlaying = true;
        var before = Engine.Objects.Count;
        var land = new GameObject().AddComponent<KilnTerrain>();
        land.GenerateCollider = true;
        land.Rebuild();
        var mesh = land.Mesh;
        Object.Destroy(land.gameObject);
        Assert.IsTrue(mesh != null);
        Engine.Frame();
        Assert.IsTrue(mesh == null);
        Assert.AreEqual(before, Engine.Objects.Count);
    }
}
