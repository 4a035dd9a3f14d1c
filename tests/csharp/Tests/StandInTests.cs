using System;
using System.Threading;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>The other tests mean something only if the stand-in objects to mistakes.</summary>
public class StandInTests : EngineTest
{
    static readonly VertexAttributeDescriptor Position = new(VertexAttribute.Position);

    void AssertRefused(string complaint, Action<Mesh.MeshData> spoil)
    {
        using var source = new KilnMesh();
        source.Build(new TerrainDesc());
        using var data = Mesh.AllocateWritableMeshData(1);
        source.WriteTo(data[0]);
        var thrown = Assert.Throws<ArgumentException>(() =>
        {
            spoil(data[0]);
            Mesh.ApplyAndDisposeWritableMeshData(data, Keep(new Mesh()));
        });
        StringAssert.Contains(complaint, thrown.Message);
    }

    [Test]
    public void BadMeshDataIsRefused()
    {
        AssertRefused("out of order", data => data.SetVertexBufferParams(1, new(VertexAttribute.Normal), Position));
        AssertRefused("65,535", data => data.SetVertexBufferParams(65536, Position));
        AssertRefused("An index is outside", data =>
        {
            var indices = data.GetIndexData<ushort>();
            indices[0] = 26 * 26;
        });
        AssertRefused("bounds", data =>
        {
            var floats = data.GetVertexData<float>();
            floats[0] = -1;
        });
    }

    [Test]
    public void RemovingASubmeshCutsTheIndicesThatFollowIt()
    {
        var mesh = Keep(Kiln.Terrain(new TerrainDesc()));
        var (early, late) = (mesh.GetSubMesh(0), mesh.GetSubMesh(0));
        (early.indexCount, late.indexStart, late.indexCount) = (3, 3, 3);
        mesh.subMeshCount = 2;
        mesh.SetSubMesh(0, late);
        mesh.SetSubMesh(1, early);
        Assert.AreEqual(3, mesh.GetIndices(0).Length);
        mesh.subMeshCount = 1;
        Assert.Throws<ArgumentOutOfRangeException>(() => mesh.GetIndices(0));
    }

    [Test]
    public void UseAfterDisposeOrDestroyThrows()
    {
        var (array, mesh) = (new NativeArray<int>(1, Allocator.TempJob), new Mesh());
        array.Dispose();
        UnityEngine.Object.DestroyImmediate(mesh);
        Assert.Throws<ObjectDisposedException>(() => array[0] = 1);
        Assert.Throws<MissingReferenceException>(mesh.Clear);
    }

    [Test]
    public void OtherThreadsAndDestroyInEditModeAreRefused()
    {
        Exception thrown = null;
        var thread = new Thread(() => thrown = Assert.Catch(() => Kiln.Terrain(new TerrainDesc())));
        thread.Start();
        thread.Join();
        StringAssert.Contains("main thread", thrown.Message);
        Assert.Throws<UnityException>(() => UnityEngine.Object.Destroy(Keep(new Mesh())));
    }

    [Test]
    public void LeaksAndUnexpectedLogsAreFaults()
    {
        Debug.LogWarning("surprise", new Mesh());
        _ = new NativeArray<int>(1, Allocator.TempJob);
        Assert.AreEqual(3, Engine.Reset().Count);
    }
}
