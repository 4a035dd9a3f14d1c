using System;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

public class TerrainQueryTests : QueueTest
{
    KilnTerrain land;

    [SetUp]
    public void AddLand()
    {
        land = Add<KilnTerrain>();
        land.transform.localPosition = new Vector3(-2, -3, -9);
    }

    static float Underside(KilnPipe pipe) => PipeTests.Middle(Measure.Corners(pipe.gameObject)) - pipe.Description.Radius;

    KilnPipe PipeOnLevelLand()
    {
        land.Description.Height = 0;
        land.MarkDirty();
        var pipe = Add<KilnPipe>();
        (pipe.Description, pipe.Terrain) = (PipeTests.Straight(), land);
        return pipe;
    }

    void AssertAnswersForItsMesh()
    {
        var corners = Measure.Corners(land.gameObject);
        Assert.IsNotEmpty(corners);
        for (var i = 0; i < corners.Length; i += 3 * 37)
        {
            var (a, b, c) = (corners[i], corners[i + 1], corners[i + 2]);
            var (centre, normal) = ((a + b + c) / 3, Vector3.Cross(b - a, c - a).normalized);
            Assert.AreEqual(centre.y, land.HeightAt(centre + Vector3.down * 50), 1e-4);
            AssertNear(normal, land.NormalAt(centre));
            Assert.IsTrue(land.Raycast(new Ray(centre + normal * 0.1f, -normal), out var hit));
            AssertNear(centre, hit.Point);
            Assert.IsFalse(land.Raycast(new Ray(centre + normal * 0.1f, -normal * 9), out hit, maxDistance: 0.09f));
            Assert.IsFalse(hit.IsHit);
        }
    }

    [Test]
    public void ItAnswersInTheWorldHoweverItIsPlaced()
    {
        AssertAnswersForItsMesh();
        land.transform.localScale = new Vector3(2, 0.5f, 1);
        land.transform.localRotation = new Quaternion(0.1f, 0.7f, 0.1f, 0.7f);
        AssertAnswersForItsMesh();
    }

    [Test]
    public void OffThePatchAndWhileDisabledThereIsNoGround()
    {
        Assert.IsNaN(land.HeightAt(new Vector3(-3, 0, 0)));
        Assert.AreEqual(Vector3.zero, land.NormalAt(new Vector3(float.NaN, 0, 0)));
        var hits = new GroundHit[1];
        land.Sample(new[] { Vector3.zero }, hits);
        Assert.IsTrue(hits[0].IsHit);
        land.enabled = false;
        land.Sample(new[] { Vector3.zero }, hits);
        Assert.IsFalse(hits[0].IsHit || land.Raycast(new Ray(Vector3.up * 9, Vector3.down), out _));
    }

    [Test]
    public void InTheBackgroundItAnswersForTheMeshThatIsShown()
    {
        var before = land.HeightAt(Vector3.zero);
        (land.BuildInBackground, land.Description.Seed) = (true, 5);
        land.MarkDirty();
        Engine.Frame();
        Assert.IsNotNull(land.Job);
        Assert.AreEqual(before, land.HeightAt(Vector3.zero));
        Settle();
        Assert.AreNotEqual(before, land.HeightAt(Vector3.zero));
        AssertAnswersForItsMesh();

        land.Description.Seed = 0;
        land.Rebuild();
        Assert.AreEqual(before, land.HeightAt(Vector3.zero));
    }

    [Test]
    public void APipeFollowsTheTerrainThatItNamesWithNoPhysics()
    {
        Floor(0);
        var (pipe, builds) = (PipeOnLevelLand(), 0);
        pipe.Rebuilt += _ => builds++;
        Engine.Frame();
        Assert.AreEqual(-3, Underside(pipe), 1e-4);
        land.transform.localPosition += Vector3.up;
        Engine.Frame();
        Engine.Frame();
        Assert.AreEqual(-2, Underside(pipe), 1e-4);

        land.Description.Height = 0.5f;
        land.MarkDirty();
        Engine.Frame();
        Assert.Greater(Underside(pipe), -1.95);
        Assert.AreEqual((3, 0), (builds, Physics.Batches));

        UnityEngine.Object.DestroyImmediate(land.gameObject);
        Engine.Frame();
        Assert.AreEqual(0, Underside(pipe), 1e-4);
    }

    [TestCase(false), TestCase(true)]
    public void APipeWaitsForItsTerrainsFirstBackgroundBuild(bool pipeInBackground)
    {
        var pipe = PipeOnLevelLand();
        (land.BuildInBackground, pipe.BuildInBackground) = (true, pipeInBackground);
        land.enabled = false;
        land.enabled = true;
        Engine.Frame();
        Assert.IsTrue(pipe.Mesh == null && pipe.Job == null);
        Settle();
        Engine.Frame();
        Settle();
        Assert.AreEqual(-3, Underside(pipe), 1e-4);
    }

    [Test]
    public void AKilnMeshAnswersBatchesAndIsAGround()
    {
        using var terrain = new KilnMesh();
        var (points, hits) = (new[] { new Vector3(1, 9, 2), -Vector3.one }, new GroundHit[2]);
        AssertFails(ErrorCode.InvalidArgument, "holds no terrain", () => terrain.SampleTerrain(points, hits));
        terrain.Build(new TerrainDesc());
        Assert.Throws<MeshkilnException>(() => terrain.SampleTerrain(points, new GroundHit[1]));
        terrain.SampleTerrain(points, hits);
        Assert.AreEqual(land.Mesh.vertices[2 * 26 + 1], hits[0].Point);
        Assert.IsFalse(hits[1].IsHit);

        var rays = new GroundRay[300];
        for (var i = 0; i < rays.Length; i++)
            rays[i] = new GroundRay { Origin = new Vector3(i / 13f, 9, 4.3f), Direction = Vector3.down };
        var (cast, under) = (new GroundHit[300], new GroundHit[300]);
        terrain.RaycastTerrain(rays, cast);
        ((IGround)terrain).Cast(rays, under);
        for (var i = 0; i < rays.Length; i++)
        {
            Assert.IsTrue(under[i].IsHit);
            AssertNear(cast[i].Point, under[i].Point);
        }
    }

    [Test]
    public void QueriesAndAPipeOnThemMakeNoGarbage()
    {
        var pipe = PipeOnLevelLand();
        land.Rebuild();
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            land.HeightAt(Vector3.right * i);
            land.Raycast(new Ray(Vector3.up, land.NormalAt(Vector3.zero) * -1 + Vector3.right), out _);
            pipe.Rebuild();
        }));
    }
}
