using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

/// <summary>The stand-in's clock stands still, so a budget of 0 allows the least work, and any other all.</summary>
public class WorldComponentTests : EngineTest
{
    KilnVoxelWorld land;
    Transform viewer;

    static MeshFilter[] Shown => Engine.Objects.OfType<MeshFilter>().Where(it => it.gameObject.activeInHierarchy).ToArray();

    static BoxCollider[] Solid => Engine.Objects.OfType<BoxCollider>().Where(it => it.enabled && it.gameObject.activeInHierarchy).ToArray();

    /// <summary>What all the chunks' faces enclose.</summary>
    static double Volume => Measure.Volume(Shown.SelectMany(it => Measure.Corners(it.gameObject)).ToArray());

    SafeHandle Handle => typeof(VoxelWorld).GetFields(Duplicate.Declared).Select(it => it.GetValue(land.World)).OfType<SafeHandle>().Single();

    [TearDown]
    public void StopPlaying() => Engine.IsPlaying = false;

    [TestCase(false)]
    [TestCase(true)]
    public void EditsShowAndCollideInTheirFrameWithNoBudget(bool isWatertight)
    {
        Start(it => (it.BudgetMilliseconds, it.ColliderDistance, it.Description.Watertight) = (0, 100, isWatertight));
        land.World.FillBox(new Vector3Int(-3, -3, -3), Vector3Int.one * 6, 3);
        Engine.Frame();
        Assert.AreEqual((8, 0), (Shown.Length, land.PendingCount));
        Assert.AreEqual(216, Volume, 0.01);
        land.World[new Vector3Int(0, 2, 0)] = 0;
        Engine.Frame();
        Assert.AreEqual(215, Volume, 0.01);
        Assert.AreEqual(215, Solid.Sum(it => it.size.x * it.size.y * it.size.z));
        Physics.SyncTransforms();
        foreach (var (x, top) in new[] { (0.1f, 1.5), (-1.1f, 2.5) })
        {
            Assert.IsTrue(Physics.Raycast(new Vector3(x, 9, 0.2f), Vector3.down, out var hit));
            Assert.AreEqual(top, hit.point.y, 1e-4);
        }
    }

    [Test]
    public void AnEditLeavesOtherChunksAloneAndMakesNoGarbage()
    {
        Start(Road);
        Engine.Frame();
        var versions = Shown.ToDictionary(it => it, it => it.sharedMesh.Version);
        Assert.AreEqual(0, AllocationTests.Garbage(round =>
        {
            land.World[new Vector3Int(9, 6, 9)] = round % 2 * 6;
            viewer.position = new Vector3(round % 2 * 5, 9, 9);
            land.Raycast(new Ray(viewer.position, Vector3.down), out _);
            land.Flush();
        }));
        Assert.AreEqual(Vector3.zero, Shown.Single(it => it.sharedMesh.Version != versions[it]).transform.position);
    }

    [Test]
    public void TheNearestChunksComeFirst()
    {
        Start(it =>
        {
            Road(it);
            (it.BudgetMilliseconds, it.ColliderDistance, viewer.position) = (0, 0, new Vector3(400, 9, 9));
        });
        for (var count = 1; count <= 8; count++, Engine.Frame())
            CollectionAssert.AreEquivalent(Enumerable.Range(8 - count, count).Select(x => 32f * x), Shown.Select(it => it.transform.position.x));
        Assert.AreEqual(0, land.PendingCount);
    }

    [Test]
    public void ViewDetailAndCollidersFollowTheViewerOnPooledObjects()
    {
        Start(it =>
        {
            Road(it);
            (it.ViewDistance, it.DetailDistance, it.ColliderDistance) = (110, 40, 5);
        });
        foreach (var (x, nearest, step) in new[] { (8, 0, 32), (247, 224, -32), (8, 0, 32) })
        {
            viewer.position = new Vector3(x, 9, 9);
            Engine.Frame();
            var chunks = Shown.OrderBy(it => Math.Abs(it.transform.position.x - nearest)).ToArray();
            CollectionAssert.AreEqual(Enumerable.Range(0, 4).Select(i => nearest + i * step), chunks.Select(it => (int)it.transform.position.x));
            // The road is 7 cells wide, which coarser cells round up.
            CollectionAssert.AreEqual(new[] { 7, 7, 8, 8 }, chunks.Select(it => (int)it.sharedMesh.bounds.size.z));
            Assert.AreEqual(nearest, Solid.Single().transform.position.x);
        }
        Assert.AreEqual(4, Engine.Count<Mesh>());
    }

    [Test]
    public void RaysAndCellsHoldUnderATransformAndPassWater()
    {
        Start(it =>
        {
            (it.Description.VoxelSize, it.Description.Offset) = (new Vector3(0.5f, 2, -1), new Vector3(3, 1, 0));
            (it.transform.position, it.transform.localRotation, it.transform.localScale) = (new Vector3(5, 6, 7), Quaternion.Euler(20, 40, 10), Vector3.one * 3);
            (it.ColliderDistance, it.Description.Blocks[5].Passable) = (500, true);
        });
        var cell = new Vector3Int(-40, 3, 70);
        (land.World[cell], land.World[cell + Vector3Int.up]) = (3, 6);
        Engine.Frame();
        Physics.SyncTransforms();
        AssertNear(land.CellToWorld(cell), Solid.Single().bounds.center, 1e-3f);
        Assert.AreEqual(cell, land.WorldToCell(land.CellToWorld(cell) + land.transform.TransformVector(new Vector3(0.24f, -0.99f, 0.49f))));

        var from = land.CellToWorld(cell + Vector3Int.up * 5);
        var ray = new Ray(from, land.CellToWorld(cell) - from);
        Assert.IsTrue(land.Raycast(ray, out var hit, 27.1f) && !land.Raycast(ray, out _, 26.9f));
        Assert.AreEqual((cell, Vector3Int.up, 3), (hit.Cell, hit.Normal, hit.Value));
        Assert.AreEqual(4.5 * 2 * 3, hit.Distance, 1e-3);
        Assert.IsTrue(Physics.Raycast(ray.origin, ray.direction, out var physical));
        AssertNear(physical.point, hit.Point, 1e-3f);
    }

    [Test]
    public void ASaveIsLoadedOrStartedFromAndABrokenOneChangesNothing()
    {
        Start(Road);
        var path = Path.GetTempFileName();
        try
        {
            land.Save(path);
            land.World.FillBox(new Vector3Int(0, 50, 0), Vector3Int.one, 1);
            Engine.Frame();
            land.Load(path);
            Engine.Frame();
            Assert.AreEqual(256 * 4 * 7, Volume, 0.1);

            var saved = File.ReadAllBytes(path);
            File.WriteAllBytes(path, saved[..^3]);
            Assert.Throws<MeshkilnException>(() => land.Load(path));
            Engine.Frame();
            Assert.AreEqual(8, Shown.Length);

            land.World[new Vector3Int(1, 1, 1)] = 5;
            (land.StartFrom, land.File) = (VoxelWorldStart.File, Keep(new TextAsset(saved)));
            land.Restart();
            Assert.AreEqual(0, land.World[new Vector3Int(1, 1, 1)]);
            Assert.AreEqual(3, land.World[new Vector3Int(1, 5, 9)]);
        }
        finally
        {
            File.Delete(path);
        }
    }

    [Test]
    public void InPlayModeEditsOutlastFieldsDisablingAndAReloadAndNothingLeaks()
    {
        Start(Road);
        var first = Handle;
        Engine.Inspect(land, () => land.Description.VoxelSize = Vector3.one / 2);
        Engine.Frame();
        land.enabled = false;
        Engine.Frame();
        Assert.AreEqual((0, 0), (Engine.Count<Mesh>(), Engine.Count<MeshFilter>()));
        land.enabled = true;
        Session.ReloadScripts();
        Engine.Frame();
        Assert.AreEqual(256 * 4 * 7 / 8, Volume, 0.1);
        Assert.AreEqual(8, Engine.Count<Mesh>());

        var second = Handle;
        Object.Destroy(land.gameObject);
        Engine.Frame();
        Assert.IsTrue(first.IsClosed && second.IsClosed);
        Assert.AreEqual((0, 0), (Engine.Count<Mesh>(), Engine.Count<MeshFilter>()));
    }

    [Test]
    public void TheMenuGivesHillsThatNoSceneSavesAndTheInspectorShowsErrors()
    {
        Menus.Click("GameObject/Meshkiln/Voxel World", null);
        land = ((GameObject)Selection.activeObject).GetComponent<KilnVoxelWorld>();
        using (var inspector = new Inspector(land))
        {
            inspector.Set("Terrain.Rows", 20);
            inspector.Set("Terrain.Columns", 40);
            Engine.Frame();
            var cells = new ushort[40 * 50 * 20];
            land.World.Read(Vector3Int.zero, new Vector3Int(40, 50, 20), cells);
            Assert.AreEqual(40 * 20, cells.Count(it => it == 1));
            Assert.AreEqual(cells.Count(it => it != 0), Volume, 1);
            Assert.IsTrue(Shown.All(it => it.gameObject.hideFlags == HideFlags.HideAndDontSave && it.sharedMesh.hideFlags == HideFlags.HideAndDontSave));
            Assert.AreEqual(0, land.transform.childCount + Solid.Length);

            foreach (var (field, bad, good, cause) in new (string, object, object, string)[]
            {
                ("StartFrom", VoxelWorldStart.File, VoxelWorldStart.Terrain, "File is empty"), ("ViewDistance", -1f, 500f, "ViewDistance is -1"),
                ("Description.Atlas", new Vector2Int(2, 2), default(Vector2Int), "greedy"),
            })
            {
                ExpectLog(LogType.Error, cause);
                inspector.Set(field, bad);
                Engine.Frame();
                Assert.IsTrue(inspector.Look().Any(control => control.StartsWith("Error") && control.Contains(cause)));
                Assert.IsNotEmpty(Shown);
                inspector.Set(field, good);
                Engine.Frame();
                Assert.IsNull(land.Error);
            }
        }
        var handle = Handle;
        Object.DestroyImmediate(land.gameObject);
        Assert.IsTrue(handle.IsClosed);
        Assert.IsEmpty(Engine.Objects);
    }

    [Test]
    public void AScriptHearsOfEditsButCannotTakeThemOrFreeTheCells()
    {
        Start(Road);
        Engine.Frame();
        var (before, heard) = (Volume, new List<Vector3Int>());
        land.ChunkChanged += heard.Add;
        land.World[new Vector3Int(40, 6, 9)] = 0;
        StringAssert.Contains("ChunkChanged", Assert.Throws<InvalidOperationException>(() => land.World.TakeChanged(new Vector3Int[9])).Message);
        land.World.Dispose();
        Engine.Frame();
        CollectionAssert.AreEqual(new[] { new Vector3Int(1, 0, 0) }, heard);
        Assert.AreEqual(before - 1, Volume, 0.01);
        AssertFails(ErrorCode.InvalidArgument, "lies in no cell", () => land.WorldToCell(Vector3.one * float.NaN));
    }

    [Test]
    public void ABudgetThatIsNoTimeIsNamed()
    {
        ExpectLog(LogType.Error, "BudgetMilliseconds is NaN");
        Start(it => it.BudgetMilliseconds = float.NaN);
        Engine.Frame();
        StringAssert.Contains("BudgetMilliseconds is NaN", land.Error);
    }

    /// <summary>A bar through eight chunks along X.</summary>
    static void Road(KilnVoxelWorld world)
    {
        world.World.FillBox(new Vector3Int(0, 4, 8), new Vector3Int(256, 4, 7), 3);
        world.DetailDistance = 1000;
    }

    void Start(Action<KilnVoxelWorld> edit)
    {
        Engine.IsPlaying = true;
        viewer = Keep(new GameObject("Target")).transform;
        viewer.position = new Vector3(0, 9, 9);
        var host = Keep(new GameObject("World"));
        host.SetActive(false);
        land = host.AddComponent<KilnVoxelWorld>();
        (land.Target, land.StartFrom) = (viewer, VoxelWorldStart.Empty);
        edit(land);
        host.SetActive(true);
    }
}
