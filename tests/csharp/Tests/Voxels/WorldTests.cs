using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using UnityEngine;

/// <summary>The wrapper of a world, with no component.</summary>
public class WorldTests : EngineTest
{
    [Test]
    public void ATerrainsColumnsEndAtItsHeights()
    {
        var terrain = new TerrainDesc { Columns = 7, Rows = 5, CellSize = 2, Height = 60, NoiseScale = 0.1f, OriginColumn = 3, Lod = 0 };
        var (heights, origin) = (new float[8 * 6], new Vector3Int(-2, -10, 30));
        using (var source = new KilnMesh()) source.GetTerrainHeights(terrain, heights);
        using var world = new VoxelWorld();
        world.FillTerrain(terrain, origin, new[] { new Stratum(1, 7), new Stratum(1, 300) });
        for (var i = 0; i < heights.Length; i++)
        {
            var top = origin + new Vector3Int(i % 8, (int)(heights[i] / 2), i / 8);
            var expected = i % 8 < 7 && i / 8 < 5 ? (0, 7, 300) : (0, 0, 0);
            Assert.AreEqual(expected, (world[top + Vector3Int.up], world[top], world[top - Vector3Int.up]));
        }
        AssertFails(ErrorCode.TooLarge, "in pieces", () => world.FillTerrain(new TerrainDesc { Rows = 99_999, Columns = 99_999 }, origin, new Stratum[1]));
    }

    [Test]
    public void HeightsOfOnesOwnGiveBoundsWithinTheBudget()
    {
        using var world = new VoxelWorld();
        world.FillHeights(new[] { 0, 4.5f, 2, 1, 0, 0 }, 3, 2, new Vector3Int(5, -1, 7), new[] { new Stratum(1, 2) });
        Assert.AreEqual(new VoxelBox(new Vector3Int(5, -1, 7), new Vector3Int(3, 5, 2)), world.GetBounds());
        Assert.AreEqual(1 << 30, world.MemoryBudget);
        world.MemoryBudget = world.MemoryUsed;
        AssertFails(ErrorCode.TooLarge, "budget", () => world.FillSphere(Vector3.zero, 90, 1));
        AssertFails(ErrorCode.InvalidArgument, "Single", () => world.Write<float>(Vector3Int.zero, Vector3Int.one, new[] { 0.5f }));
        AssertFails(ErrorCode.InvalidArgument, "path is empty", () => world.Save(""));
        AssertFails(ErrorCode.InvalidArgument, "path is empty", () => world.Load(""));
    }

    [Test]
    public void CellsGoInAndOutAndBoxesCoverThoseThatAreSolid()
    {
        var (random, size) = (new System.Random(5), new Vector3Int(9, 4, 6));
        var cells = Enumerable.Range(0, 9 * 4 * 6).Select(_ => (byte)random.Next(3)).ToArray();
        using var world = new VoxelWorld();
        world.Write<byte>(new Vector3Int(32, 0, -32), size, cells);
        var read = new ushort[cells.Length];
        world.Read(new Vector3Int(32, 0, -32), size, read);
        CollectionAssert.AreEqual(cells, read);
        CollectionAssert.AreEqual(new[] { new Vector3Int(1, 0, -1) }, world.GetChunks());

        var desc = new VoxelDesc { Blocks = { new BlockType(), new BlockType { Passable = true } } };
        VoxelBox[] ofArray = null, ofChunk = null;
        var counts = (VoxelBox.Cover<byte>(cells, size, ref ofArray, desc), world.GetBoxes(new Vector3Int(1, 0, -1), ref ofChunk, desc));
        foreach (var boxes in new[] { ofArray[..counts.Item1], ofChunk[..counts.Item2] })
        {
            using var covered = new VoxelWorld();
            foreach (var box in boxes) covered.FillBox(box.Min, box.Size, 1);
            covered.Read(Vector3Int.zero, size, read);
            CollectionAssert.AreEqual(cells.Select(it => it % 2), read);
        }
        AssertFails(ErrorCode.InvalidArgument, "value is -1", () => world[default] = -1);
        AssertFails(ErrorCode.InvalidArgument, "65535", () => world.FillSphere(default, 1, 65536));
        world.Clear();
        Assert.IsEmpty(world.GetChunks());
    }

    [Test]
    public void ThreadsMeshAtOnce()
    {
        using var world = new VoxelWorld();
        world.FillBox(Vector3Int.zero, new Vector3Int(32 * 6, 1, 1), 1);
        var vertices = new int[6];
        Parallel.For(0, 6, x =>
        {
            using var built = new KilnMesh();
            built.Build(world, new Vector3Int(x, 0, 0), new VoxelDesc { Greedy = true });
            vertices[x] = built.Info.VertexCount;
        });
        CollectionAssert.AreEqual(new[] { 20, 16, 16, 16, 16, 20 }, vertices);
    }

    [Test]
    public void ASaveReplacesItsFileAndAFailedOneLeavesNoTrace()
    {
        var folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()));
        try
        {
            var (path, cells, size) = (Path.Combine(folder.FullName, "wörld.bytes"), new byte[64 * 64 * 64], Vector3Int.one * 64);
            new System.Random(1).NextBytes(cells);
            using VoxelWorld world = new(), loaded = new();
            world.Save(path);
            world.Write<byte>(Vector3Int.zero, size, cells);
            world.Save(path);
            AssertFails(ErrorCode.IO, "cannot write", () => world.Save(folder.CreateSubdirectory("taken").FullName));
            CollectionAssert.AreEqual(new[] { path }, Directory.GetFiles(folder.FullName));

            loaded.Load(path);
            AssertFails(ErrorCode.IO, "missing", () => loaded.Load(path + "missing"));
            File.WriteAllText(path, "not a world");
            AssertFails(ErrorCode.Parse, "wörld.bytes", () => loaded.Load(path));
            var read = new ushort[cells.Length];
            loaded.Read(Vector3Int.zero, size, read);
            Assert.IsTrue(cells.Select(it => (ushort)it).SequenceEqual(read));
        }
        finally
        {
            folder.Delete(true);
        }
    }
}
