using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

public class BuildQueueTests : QueueTest
{
    static TerrainDesc Flat(int side) => new TerrainDesc { Rows = side, Columns = side, Height = 0 };

    static void AssertSame(Mesh expected, Mesh actual)
    {
        Assert.Greater(expected.vertexCount, 0);
        CollectionAssert.AreEqual(expected.vertices, actual.vertices);
        CollectionAssert.AreEqual(expected.triangles, actual.triangles);
        CollectionAssert.AreEqual(expected.colors32, actual.colors32);
        Assert.AreEqual((expected.bounds, expected.subMeshCount), (actual.bounds, actual.subMeshCount));
    }

    Mesh NewMesh() => Keep(new Mesh());

    [TestCase(0, false)]
    [TestCase(2, false)]
    [TestCase(2, true)]
    public void EveryGeneratorBuildsWhatItWasGivenAtTheCall(int workers, bool isPlaying)
    {
        (BuildQueue.WorkerCount, Engine.IsPlaying) = (0, isPlaying);
        var floor = Floor(0);
        var owner = Add<MeshFilter>().transform;
        owner.localPosition = new Vector3(1, 2, 3);
        var (terrain, surface, pipe) = (new TerrainDesc(), new SurfaceDesc().Set("a", 3), PipeTests.Straight());
        var (grid, cells) = (VoxelGrid.Pyramid(), new[,,] { { { 1, 0, 2 } } });
        var (colors, vox, bricks) = (new VoxelDesc { Palette = new Color32[2] }, new VoxDesc(), new LDrawDesc());
        var (tower, bird) = (VoxAsset.Create(Fixtures.Tower(), "tower"), LDrawAsset.Create(Fixtures.Wings, "bird"));
        var pairs = new (Mesh Expected, BuildJob Job)[]
        {
            (Kiln.Terrain(terrain), BuildQueue.Terrain(terrain, NewMesh())),
            (Kiln.Surface(surface), BuildQueue.Surface(surface, NewMesh())),
            (Kiln.Pipe(pipe, owner), BuildQueue.Pipe(pipe, NewMesh(), owner)),
            (Kiln.Voxels(grid, colors), BuildQueue.Voxels(grid, NewMesh(), colors)),
            (Kiln.Voxels(cells), BuildQueue.Voxels(cells, NewMesh())),
            (Kiln.Vox(Fixtures.Tower(), vox), BuildQueue.Vox(Keep(tower), NewMesh(), vox)),
            (Kiln.LDraw(Fixtures.Wings, null, bricks), BuildQueue.LDraw(Keep(bird), NewMesh(), bricks)),
        };
        (terrain.Seed, pipe.Radius, grid.Cells[0], cells[0, 0, 1], vox.VoxelSize, bricks.Scale) = (5, 1, 0, 1, 9, 9);
        (colors.Palette[0].r, floor.enabled, Probe.Fill.OnMainThread) = (9, false, 0);
        surface.Set("a", 0);

        BuildQueue.WorkerCount = workers;
        Settle();
        foreach (var (expected, job) in pairs)
        {
            AssertSame(Keep(expected), job.Mesh);
            Assert.AreEqual((true, 1f, job.Mesh), (job.IsDone, job.Progress, job.Task.Result));
        }
        Assert.AreEqual(workers == 0 ? (7, 0) : (0, 7), (Probe.Fill.OnMainThread, Probe.Fill.OnWorkers));
    }

    [Test]
    public void ManySmallMeshesApplyInOneCallOfWhichSomeMayDropOut()
    {
        var jobs = Enumerable.Range(1, 30).Select(side => BuildQueue.Terrain(Flat(side % 9 + 1), NewMesh())).ToArray();
        JoinWorkers();
        using (var hold = new Hold(Probe.Fill))
        {
            hold.TickUntilReached();
            jobs[0].Cancel();
            jobs[7].Cancel();
            Object.DestroyImmediate(jobs[9].Mesh);
        }
        Settle();
        Assert.AreEqual(1, Probe.Apply.OnMainThread);
        CollectionAssert.AreEqual(new[] { jobs[0], jobs[7], jobs[9] }, jobs.Where(job => job.Task.IsCanceled));
        Assert.AreEqual(0, jobs[0].Mesh.vertexCount + jobs[7].Mesh.vertexCount);
        for (var i = 10; i < 30; i++) Assert.AreEqual((i + 1) % 9 + 1, jobs[i].Mesh.bounds.max.x);
    }

    [TestCase(0, 1)]
    [TestCase(2.5f, 3)]
    public void AFrameStopsApplyingWhenItsBudgetIsSpent(float budget, int perFrame)
    {
        (BuildQueue.BudgetMilliseconds, Engine.IsPlaying) = (budget, true);
        Probe.Apply.Passing = () => Time.Clock += 0.001;
        // Two of these are too large for one batch.
        for (var i = 0; i < 6; i++) BuildQueue.Terrain(Flat(130), NewMesh());
        var applied = new List<int>();
        while (BuildQueue.PendingCount > 0)
        {
            Probe.Apply.OnMainThread = 0;
            Tick();
            applied.Add(Probe.Apply.OnMainThread);
        }
        Assert.AreEqual(6, applied.Sum());
        Assert.AreEqual(perFrame, applied.Max());
    }

    [Test]
    public void MoreJobsThanMayBeUnderWayAllFinish()
    {
        var jobs = Enumerable.Range(0, 200).Select(_ => BuildQueue.Terrain(Flat(1), NewMesh())).ToArray();
        JoinWorkers();
        Assert.AreEqual(64, jobs.Count(job => job.Progress > 0));
        BuildQueue.Flush();
        Assert.IsTrue(jobs.All(job => job.Task.IsCompletedSuccessfully && job.Mesh.vertexCount == 4));
    }

    [Test]
    public void TheNewestBuildOfAMeshWinsAtEveryStage()
    {
        for (var ticks = 0; ticks < 5; ticks++)
        {
            var (mesh, shape) = (NewMesh(), Add<MeshCollider>());
            var older = BuildQueue.Terrain(Flat(2), mesh, shape);
            for (var i = 0; i < ticks; i++) Tick();
            var wasApplied = mesh.vertexCount > 0;
            BuildQueue.Terrain(Flat(3), mesh, shape);
            Settle();
            Assert.AreEqual((3f, 3f, !wasApplied), (mesh.bounds.max.x, Measure.Max(shape.Cooked).x, older.IsCanceled));

            BuildQueue.Terrain(Flat(4), mesh, shape);
            for (var i = 0; i < ticks; i++) Tick();
            Kiln.Terrain(Flat(5), mesh);
            Settle();
            Assert.AreEqual(5, mesh.bounds.max.x);
        }
    }

    [Test]
    public void ARefillAfterAJobDoesNotKeepTheJobsIndices()
    {
        var (mesh, wide) = (NewMesh(), new TerrainDesc { Rows = 2, Columns = 5 });
        Kiln.Terrain(wide, mesh);
        var indices = mesh.triangles;
        BuildQueue.Terrain(new TerrainDesc { Rows = 5, Columns = 2 }, mesh);
        BuildQueue.Flush();
        Kiln.Terrain(wide, mesh);
        CollectionAssert.AreEqual(indices, mesh.triangles);
    }

    [Test]
    public void AWorkerCooksTheColliderAndTheNextBuildWaitsForIt()
    {
        var (mesh, shape) = (NewMesh(), Add<MeshCollider>());
        (shape.convex, shape.cookingOptions) = (true, MeshColliderCookingOptions.EnableMeshCleaning);
        using (var hold = new Hold(Probe.Bake))
        {
            BuildQueue.Terrain(Flat(2), mesh, shape);
            hold.TickUntilReached();
            var next = BuildQueue.Terrain(Flat(3), mesh, shape);
            while (next.Progress < 0.5f) Session.Tick();
            for (var i = 0; i < 100; i++) Session.Tick();
            Assert.AreEqual((2f, 0.5f), (mesh.bounds.max.x, next.Progress));
        }
        Settle();
        Assert.AreEqual((2, 0, 0), (Probe.Bake.OnWorkers, Probe.Bake.OnMainThread, shape.OwnCookings));
        Assert.AreEqual(3, Measure.Max(shape.Cooked).x);

        BuildQueue.Voxels(new int[1, 1, 1], mesh, collider: shape);
        Settle();
        Assert.IsTrue(shape.sharedMesh == null && mesh.vertexCount == 0 && mesh.subMeshCount == 1);
    }

    [TestCase("cancel")]
    [TestCase("reload")]
    [TestCase("play")]
    [TestCase("quit")]
    [TestCase("quit the Editor")]
    public void StoppingWaitsForTheWorker(string how)
    {
        var mesh = NewMesh();
        using var hold = new Hold(Probe.Bake);
        var job = BuildQueue.Terrain(Flat(2), mesh, Add<MeshCollider>());
        hold.TickUntilReached();
        hold.ReleaseWhenBlocked();
        if (how == "cancel") BuildQueue.Cancel(mesh);
        else if (how == "reload") AssemblyReloadEvents.Announce();
        else if (how == "play") EditorApplication.Announce(PlayModeStateChange.ExitingEditMode);
        else if (how == "quit") Application.Quit();
        else EditorApplication.Quit();
        Assert.AreEqual((false, true, 0), (mesh.IsBaking, job.IsCanceled, BuildQueue.PendingCount));
    }

    [Test]
    public void AReloadFreesTheMeshDataOfJobsAtEveryStage()
    {
        var jobs = new List<BuildJob> { BuildQueue.Terrain(Flat(2), NewMesh()) };
        using (var hold = new Hold(Probe.Fill)) hold.TickUntilReached();
        jobs.Add(BuildQueue.Terrain(Flat(2), NewMesh()));
        JoinWorkers();
        jobs.Add(BuildQueue.Terrain(Flat(2), NewMesh()));
        Assert.Greater(Block.Live, 0);
        AssemblyReloadEvents.Announce();
        Assert.AreEqual(0, Block.Live);
        Assert.IsTrue(jobs.All(job => job.Task.IsCanceled && job.Mesh.vertexCount == 0));
    }

    [Test]
    public void AFailureNamesItsCauseAndLeavesTheMesh()
    {
        var mesh = Keep(Kiln.Terrain(Flat(2)));
        var pipe = BuildQueue.Pipe(new PipeDesc { Segments = int.MaxValue }, mesh).Task;
        Settle();
        StringAssert.Contains("segments", pipe.Exception.InnerException.Message);

        ExpectLog(LogType.Exception, "nowhere.ldr");
        var unwatched = BuildQueue.LDraw(Path.Combine("target", "nowhere.ldr"), mesh);
        Settle();
        Assert.AreEqual(ErrorCode.IO, ((MeshkilnException)unwatched.Error).Code);
        Assert.AreEqual(9, mesh.vertexCount);

        var locked = BuildQueue.Terrain(Flat(3), mesh).Task;
        mesh.UploadMeshData(markNoLongerReadable: true);
        Settle();
        StringAssert.Contains("not readable", locked.Exception.InnerException.Message);
        Assert.Throws<ArgumentNullException>(() => BuildQueue.Terrain(null, mesh));
        Assert.Throws<ArgumentNullException>(() => BuildQueue.Terrain(Flat(1), null));
    }

    [Test]
    public void AnAwaiterResumesOnTheMainThreadAndMayUseTheQueue()
    {
        async Task<float> Grow(Mesh mesh)
        {
            await BuildQueue.Terrain(Flat(1), mesh).Task;
            var next = BuildQueue.Terrain(Flat((int)mesh.bounds.max.x + 1), mesh);
            BuildQueue.Flush();
            return (await next.Task).bounds.max.x;
        }
        var tasks = new[] { Grow(NewMesh()), Grow(NewMesh()) };
        Settle();
        Assert.IsTrue(tasks.All(task => task.IsCompletedSuccessfully && task.Result == 2));
    }

    [Test]
    public void AnotherThreadIsRefused()
    {
        var (mesh, thrown) = (NewMesh(), (Exception)null);
        var job = BuildQueue.Terrain(Flat(1), mesh);
        var thread = new System.Threading.Thread(() => thrown = Assert.Catch(job.Cancel));
        thread.Start();
        thread.Join();
        StringAssert.Contains("main thread", thrown.Message);
        Assert.IsFalse(job.IsCanceled);
    }

    [Test]
    public void NativeArraysAreReadAndWrittenInPlace()
    {
        BuildQueue.WorkerCount = 0;
        var (cells, size) = (new NativeArray<byte>(3, Allocator.Persistent), new Vector3Int(3, 1, 1));
        var job = BuildQueue.Voxels(cells, size, NewMesh());
        cells[0] = cells[2] = 1;
        BuildQueue.Flush();
        Assert.AreEqual(2, Measure.Volume(Measure.Corners(job.Mesh)), 1e-5);
        cells[1] = 1;
        Kiln.Voxels(cells, size, job.Mesh);
        Assert.AreEqual(3, Measure.Volume(Measure.Corners(job.Mesh)), 1e-5);

        using var built = new KilnMesh();
        built.Build(cells, size);
        cells.Dispose();
        using var points = new NativeArray<Vector3>(built.Info.VertexCount, Allocator.Temp);
        using var wide = new NativeArray<int>(built.Info.IndexCount, Allocator.Temp);
        using var narrow = new NativeArray<ushort>(wide.Length, Allocator.Temp);
        using var tooFew = new NativeArray<int>(wide.Length - 1, Allocator.Temp);
        built.WriteVertices(points, VertexChannels.Position);
        built.WriteIndices(wide);
        built.WriteIndices(narrow);
        var order = Enumerable.Range(0, wide.Length).ToArray();
        Assert.AreEqual(3, Measure.Volume(order.Select(i => points[wide[i]]).ToArray()), 1e-5);
        Assert.IsTrue(order.All(i => wide[i] == narrow[i]));
        Assert.AreEqual(ErrorCode.BufferTooSmall, Assert.Throws<MeshkilnException>(() => built.WriteIndices(tooFew)).Code);
    }
}
