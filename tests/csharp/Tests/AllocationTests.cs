using System;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>A rebuild with a warm handle makes no garbage.</summary>
public class AllocationTests : EngineTest
{
    static object kept;

    readonly TerrainDesc terrain = new TerrainDesc();
    readonly SurfaceDesc surface = new SurfaceDesc { CellsX = 8, CellsZ = 8 };
    readonly PipeDesc pipe = new PipeDesc { Segments = 8 };
    readonly int[,,] cells = new int[4, 4, 4];

    /// <summary>The bytes that twenty rounds allocate after three to warm up, less the stand-in's.</summary>
    internal static long Garbage(Action<int> round)
    {
        static long Meter() => GC.GetAllocatedBytesForCurrentThread() - Engine.OwnBytes;
        for (var i = 0; i < 3; i++) round(i);
        // Mono's count is exact only between collections.
        GC.Collect();
        var before = Meter();
        for (var i = 0; i < 20; i++) round(i);
        return Meter() - before;
    }

    [Test]
    public void ABuilderFollowsTheMouse()
    {
        using var builder = new BrickBuilder(desc: new LDrawDesc { Scale = 1 });
        var (changed, studs) = (new System.Collections.Generic.List<int>(), 0);
        builder.Add("brick-2x4.dat", 4, Matrix4x4.identity);
        var held = builder.Add("brick-1x1.dat", 1, Matrix4x4.TRS(new Vector3(0, 99, 0), Quaternion.identity, Vector3.one));
        Assert.AreEqual(0, Garbage(i =>
        {
            var ray = new Ray(new Vector3(3 * i - 30, 50, 5), new Vector3(0, -1, 0));
            if (builder.Pick(ray, out _, held) && builder.Snap("brick-1x1.dat", ray, Matrix4x4.identity, out var fit, held))
            {
                builder.SetPose(held, fit.Pose);
                studs += fit.Studs;
            }
            builder.TakeChanged(changed);
        }));
        Assert.AreEqual(23, studs);
    }

    [Test]
    public void TheMeterSeesOneSmallObjectBetweenTheStandInsOwn()
    {
        var mesh = Keep(new Mesh());
        Assert.GreaterOrEqual(Garbage(_ => { mesh.Clear(); kept = new object(); }), 20 * 16);
        Assert.IsNotNull(kept);
    }

    [Test]
    public void BuildingIntoSpans()
    {
        using var mesh = new KilnMesh();
        mesh.SetOptions(new KilnOptions { Progress = _ => { } });
        var (ground, points, indices) = (new Level(), new Vector3[1000], new int[4000]);
        void Write()
        {
            mesh.WriteVertices(points.AsSpan(), VertexChannels.Position);
            mesh.WriteIndices(indices);
        }
        Assert.AreEqual(0, Garbage(i =>
        {
            terrain.Seed = cells[i % 4, 1, 2] = i + 1;
            mesh.Build(terrain);
            Write();
            mesh.Build(surface.Set("a", i));
            Write();
            mesh.Build(pipe, ground, Matrix4x4.identity);
            Write();
            mesh.Build(cells);
            Write();
        }));
    }

    [Test]
    public void RefillingAMesh()
    {
        Floor(0);
        var (mesh, owner) = (Keep(new Mesh()), Add<MeshCollider>().transform);
        Assert.AreEqual(0, Garbage(i => Kiln.Surface(surface.Set("a", i), mesh)));
        Assert.AreEqual(0, Garbage(i => Kiln.Pipe(pipe, mesh, owner)));
        Assert.AreEqual(0, Garbage(i =>
        {
            (terrain.Rows, terrain.Columns, cells[i % 4, 1, 2]) = (i + 1, 4, i + 1);
            Kiln.Terrain(terrain, mesh);
            Kiln.Voxels(cells, mesh);
        }));
    }

    [Test]
    public void ComponentsInPlayMode()
    {
        Engine.IsPlaying = true;
        var (wave, hose) = (Add<KilnSurface>(), Add<KilnPipe>());
        (wave.Description, hose.Description, surface.Formula) = (surface, pipe, "sin(x + t) / 4");
        (surface.SizeX, surface.SizeZ) = (20, 20);
        wave.gameObject.AddComponent<MeshCollider>();
        wave.MarkDirty();
        Assert.AreEqual(0, Garbage(i =>
        {
            pipe.End.z = i / 10f;
            Engine.Frame();
        }));
        Assert.GreaterOrEqual(wave.Mesh.VertexUploads, 20, "the wave");
        Assert.GreaterOrEqual(hose.Mesh.VertexUploads, 20, "the hose");
    }

    sealed class Level : IGround
    {
        public void Cast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits)
        {
            for (var i = 0; i < rays.Length; i++)
                hits[i] = new GroundHit { Point = Vector3.Scale(rays[i].Origin, new(1, 0, 1)), Normal = Vector3.up };
        }
    }
}
