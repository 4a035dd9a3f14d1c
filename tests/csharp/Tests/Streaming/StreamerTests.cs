using System;
using System.Collections.Generic;
using System.Linq;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

public class StreamerTests : StreamerTest
{
    [TestCase(0L)]
    [TestCase(-1_000_000_003L)]
    public void TheGroundUnderfootIsThereBeforeTheFirstFrameAndAfterAJump(long origin)
    {
        Start(it => (it.Description.OriginColumn, it.Description.OriginRow) = (origin, -origin));
        AssertSolidUnderfoot();
        var far = new Vector3(-1500, 0, 700);
        var foretold = Streamer.HeightAt(far);
        Target.position = far;
        Engine.Frame();
        AssertSolidUnderfoot();
        Assert.AreEqual(foretold, Streamer.HeightAt(far));
    }

    [Test]
    public void DistanceDecidesViewDetailAndColliders()
    {
        Start();
        Finish();
        var corners = Enumerable.Range(0, 400).Select(i => new Vector3(i % 20 - 10, 0, i / 20 - 10) * Side);
        CollectionAssert.AreEquivalent(corners.Where(it => DistanceTo(it) <= 300).ToArray(), Shown.Select(it => it.transform.position).ToArray());
        foreach (var chunk in Shown)
        {
            var (corner, distance) = (chunk.transform.position, DistanceTo(chunk.transform.position));
            var patch = Streamer.Description;
            (patch.OriginColumn, patch.OriginRow) = ((long)corner.x / 16, (long)corner.z / 16);
            patch.Lod = distance <= 100 ? 0 : distance <= 200 ? 1 : 2;
            CollectionAssert.AreEqual(Keep(Kiln.Terrain(patch)).vertices, chunk.sharedMesh.vertices);
            Assert.AreSame(distance <= 60 ? chunk.sharedMesh : null, chunk.GetComponent<MeshCollider>().sharedMesh);
            Assert.AreSame(Kiln.Material, chunk.GetComponent<MeshRenderer>().sharedMaterial);
        }
        Assert.AreEqual((1, 2), (Probe.Bake.OnMainThread, Probe.Bake.OnWorkers));
    }

    [TestCase(true, 0f)]
    [TestCase(false, 3f)]
    public void FlatAndAdaptiveChunksMeetInEveryFrame(bool flat, float maxError)
    {
        Start(it => (it.Description.FlatShading, it.Description.MaxError) = (flat, maxError));
        var unlike = 0;
        for (var frame = 0; frame < 12; frame++)
        {
            Target.position += new Vector3(-30, 0, 20);
            Tick();
            unlike += AssertNoCracks();
        }
        Assert.Greater(unlike, 20);
    }

    [Test]
    public void WithNoWorkersTheNearestComeFirstWithinTheBudget()
    {
        BuildQueue.WorkerCount = 0;
        Start(it => it.ColliderDistance = 0);
        Target.position = new Vector3(Side / 2, 0, Side / 2);
        Probe.Apply.Passing = () => Time.Clock += 0.0011;
        var reach = 0f;
        for (var frame = 0; frame < 8; frame++)
        {
            var before = Shown;
            Engine.Frame();
            var added = Shown.Except(before).Select(it => DistanceTo(it.transform.position)).ToArray();
            Assert.AreEqual(2, added.Length);
            Assert.GreaterOrEqual(added.Min(), reach);
            reach = added.Max();
        }
    }

    [Test]
    public void WorkThatAJumpMakesStaleIsNeverDone()
    {
        BuildQueue.WorkerCount = 0;
        Start(it => it.ShiftDistance = 0);
        Assert.Greater(Streamer.PendingCount, 16);
        Target.position += Vector3.right * 9000;
        Streamer.Flush();
        Assert.AreEqual((0, 1 + Shown.Length), (Streamer.PendingCount, Probe.Fill.OnMainThread));
    }

    [Test]
    public void PacingOverABorderBuildsNothing()
    {
        Start();
        int Pace()
        {
            for (var i = 0; i < 4; i++)
            {
                Target.position = new Vector3(i % 2 * 20 - 10, 0, 70);
                Finish();
            }
            return Probe.Apply.OnMainThread;
        }
        Assert.AreEqual(Pace(), Pace());
    }

    [TestCase(ShiftedObjects.Everything)]
    [TestCase(ShiftedObjects.Target)]
    [TestCase(ShiftedObjects.Nothing)]
    public void AShiftMovesTheGroundAndWhatIsAskedAndBuildsNothing(ShiftedObjects moves)
    {
        Start(it => (it.ShiftDistance, it.ShiftMoves) = (0, moves));
        Transform Child(Transform parent)
        {
            var child = new GameObject().transform;
            child.SetParent(parent, false);
            return child;
        }
        var level = Child(null);
        var (player, crate, tree, loose) = (Child(level), Child(level), Child(Streamer.transform), Child(null));
        Streamer.transform.SetParent(level, false);
        Target.SetParent(player, false);
        player.position = new Vector3(1000, 0, -600);
        Finish();
        var (place, height, built) = (Streamer.WorldToGrid(Target.position), Streamer.HeightAt(Target.position), Probe.Apply.OnMainThread);

        var heard = new List<Vector3>();
        Streamer.OriginShifted += heard.Add;
        if (moves == ShiftedObjects.Nothing) Streamer.OriginShifted += by => player.position += by;
        Streamer.ShiftDistance = 500;
        Finish();
        var offset = new Vector3(-8, 0, 4) * Side;
        Assert.AreEqual((offset, new Vector3(1000, 0, -600) + offset), (heard.Single(), player.position));
        Assert.AreEqual((64L, -32L), (Streamer.Description.OriginColumn, Streamer.Description.OriginRow));
        Assert.AreEqual((place, height, built), (Streamer.WorldToGrid(Target.position), Streamer.HeightAt(Target.position), Probe.Apply.OnMainThread));
        AssertNear(Target.position, Streamer.GridToWorld(place));
        AssertSolidUnderfoot();
        foreach (var other in new[] { crate, tree, loose })
            Assert.AreEqual(moves == ShiftedObjects.Everything ? offset : Vector3.zero, other.position);
    }

    [Test]
    public void ATargetThatNobodyMovesBackStopsTheShifts()
    {
        Start(it => it.ShiftMoves = ShiftedObjects.Nothing);
        Target.position = new Vector3(3000, 0, 5);
        ExpectLog(LogType.Error, "OriginShifted");
        Settle();
        var origin = Streamer.Description.OriginColumn;
        Finish();
        Assert.AreEqual(origin, Streamer.Description.OriginColumn);
        AssertSolidUnderfoot();
    }

    [Test]
    public void ChunksTakeTheObjectsTransformLayerAndTag()
    {
        Start(it => (it.gameObject.layer, it.gameObject.tag, it.Description.Rows) = (7, "Finish", 5));
        var frame = Streamer.transform;
        (frame.position, frame.localRotation, frame.localScale) = (new Vector3(300, -50, 9), new Quaternion(0, 0.6f, 0, 0.8f), Vector3.one * 2);
        Finish();
        Physics.SyncTransforms();
        AssertSolidUnderfoot();
        Assert.IsTrue(Shown.All(it => it.gameObject is { layer: 7, tag: "Finish" }));
    }

    [Test]
    public void ANewDescriptionNeverMeetsTheOldAndABadOneLeavesIt()
    {
        Start();
        Tick();
        Engine.Inspect(Streamer, () => Streamer.Description.Seed = 5);
        for (var frame = 0; frame < 4; frame++)
        {
            Tick();
            AssertNoCracks();
            AssertSolidUnderfoot();
        }
        using var inspector = new Inspector(Streamer);
        foreach (var (field, bad, good, cause) in new[] { ("Description.Gain", 7f, 0.5f, "gain"), ("ViewDistance", 1e6f, 300f, "limit is 129") })
        {
            inspector.Set(field, bad);
            ExpectLog(LogType.Error, cause);
            Target.position += Vector3.right * 400;
            Finish();
            StringAssert.Contains(cause, inspector.Look().Single(control => control.StartsWith("Error")));
            AssertSolidUnderfoot();
            inspector.Set(field, good);
            Finish();
            Assert.IsNull(Streamer.Error);
        }
    }

    [Test]
    public void AChunkThatFailsIsReportedOnceAndTheRestAreShown()
    {
        var shares = new float[24 * 24];
        shares[20 * 24 + 4] = float.NaN;
        ExpectLog(LogType.Error, "height_map");
        Start(it => it.Description.SetHeightMap(shares, 24));
        Finish();
        var corners = Shown.Select(it => it.transform.position).ToArray();
        CollectionAssert.DoesNotContain(corners, new Vector3(0, 0, 2 * Side));
        CollectionAssert.Contains(corners, new Vector3(0, 0, -2 * Side));
    }

    [Test]
    public void TheMenuGivesAPreviewThatIsNeverSavedAndUndoRemoves()
    {
        Menus.Click("GameObject/Meshkiln/Terrain Streamer");
        Streamer = ((GameObject)Selection.activeObject).GetComponent<KilnTerrainStreamer>();
        Streamer.ViewDistance = 100;
        using var inspector = new Inspector(Streamer);
        inspector.Look();
        Session.Tick();
        Assert.IsTrue(inspector.WantsRepaint);
        var counts = new[] { $"Chunks: {Shown.Length}", "Still to Build: 0", "Triangles: 32,768" };
        CollectionAssert.IsSubsetOf(counts, inspector.Look());
        CollectionAssert.DoesNotContain(inspector.Look(), "Description.Lod");
        Assert.IsTrue(Shown.All(it => it.gameObject.hideFlags == HideFlags.HideAndDontSave));
        Assert.IsEmpty(Session.Save());
        var handles = Handles();
        Undo.PerformUndo();
        AssertNothingIsLeft(handles);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void DisablingWaitsForAWorkerAndLeavesNothing(bool whileCooking)
    {
        BuildQueue.WorkerCount = 0;
        Start();
        using var hold = new Hold(whileCooking ? Probe.Bake : Probe.Fill);
        BuildQueue.WorkerCount = 1;
        hold.TickUntilReached();
        var handles = Handles();
        hold.ReleaseWhenBlocked();
        Streamer.enabled = false;
        Settle();
        AssertNothingIsLeft(handles);
    }

    [TestCase(true, true)]
    [TestCase(false, true)]
    [TestCase(false, false)]
    public void ItComesThroughPlayModeAndReloads(bool reloadScripts, bool reloadScene)
    {
        Start(play: false);
        Finish();
        var count = Shown.Length;
        void Undergo(Action change)
        {
            var handles = Handles();
            change();
            (Streamer, Target) = (Engine.Objects.OfType<KilnTerrainStreamer>().Single(), Camera.main.transform);
            Finish();
            Assert.IsTrue(handles.All(it => it.IsClosed));
            Assert.AreEqual(count, Shown.Length);
            Assert.AreEqual(Engine.Count<MeshFilter>() + Handles().Length, Engine.Count<Mesh>());
            AssertSolidUnderfoot();
        }
        Undergo(Session.ReloadScripts);
        Undergo(() => Session.EnterPlayMode(reloadScripts, reloadScene));
        Target.position += Vector3.right * (20 * Side);
        Tick();
        var place = Streamer.WorldToGrid(Target.position);
        Undergo(Session.ReloadScripts);
        Assert.AreEqual((162L, place), (place.Column, Streamer.WorldToGrid(Target.position)));
        Undergo(Session.ExitPlayMode);
        Assert.AreEqual(0, Streamer.Description.OriginColumn);
        Undergo(Session.BuildAndRun);
    }

    [Test]
    public void ChunksThatGoWithTheirSceneAreMadeAgain()
    {
        Start();
        Object.DestroyImmediate(Shown[0].transform.parent.gameObject);
        Finish();
        AssertSolidUnderfoot();
    }
}
