using System;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>Welding and simplifying a KilnMesh, and a Mesh in place.</summary>
public class EditTests : EngineTest
{
    [Test]
    public void EachFieldReachesTheLibrary()
    {
        using var mesh = new KilnMesh();
        int VerticesAfter(WeldDesc desc)
        {
            mesh.Build(new TerrainDesc { FlatShading = true, Layers = ColorLayer.Natural() });
            mesh.Weld(desc);
            return mesh.Info.VertexCount;
        }
        Assert.Greater(VerticesAfter(null), 2000);
        Assert.Greater(VerticesAfter(new WeldDesc { CreaseAngle = 180 }), 26 * 26);
        Assert.AreEqual(26 * 26, VerticesAfter(new WeldDesc { CreaseAngle = 180, KeepSeams = false }));
        Assert.AreEqual(0, VerticesAfter(new WeldDesc { Distance = 1000 }));

        (int Triangles, float Error) After(SimplifyDesc desc)
        {
            mesh.Build(new TerrainDesc());
            var error = mesh.Simplify(desc);
            return (mesh.Info.IndexCount / 3, error);
        }
        Assert.AreEqual(625, After(null).Triangles, 1);
        Assert.AreEqual(125, After(new SimplifyDesc { Share = 0.1f }).Triangles, 1);
        Assert.AreEqual(40, After(new SimplifyDesc { Triangles = 40 }).Triangles, 1);
        Assert.AreEqual(0.09f, After(new SimplifyDesc { Share = 0, MaxError = 0.1f }).Error, 0.01f);
        Assert.GreaterOrEqual(After(new SimplifyDesc { Share = 0, LockBorders = true }).Triangles, 98);
    }

    [Test]
    public void AMeshKeepsItsChannelsAndTheNumbersOfItsSubmeshes()
    {
        var mesh = Strip(0, 12, 0, 24, 0);
        Kiln.Weld(mesh);
        Assert.AreEqual(0, Kiln.Simplify(mesh, new SimplifyDesc { Share = 0, MaxError = 0.01f }));
        CollectionAssert.AreEqual(new[] { 0, 6, 0, 6, 0 }, IndexCounts(mesh));
        var (vertices, left) = (mesh.vertices, mesh.bounds.min.x);
        Assert.AreEqual(2, mesh.GetIndices(1).Max(index => vertices[index].x) - left, 1e-5);
        CollectionAssert.AreEqual(vertices.Select(it => new Vector2(it.x, 7)), mesh.uv);
        Assert.AreEqual(vertices.Length, mesh.normals.Length);
    }

    [Test]
    public void ADisplacedMeshKeepsItsSubmeshes()
    {
        using var built = new KilnMesh();
        built.Build(new SurfaceDesc { Kind = SurfaceKind.Displacement, Formula = "1", Source = Strip(12, 24) });
        built.Simplify(new SimplifyDesc { Share = 0, MaxError = 0.01f });
        var mesh = Keep(new Mesh());
        built.ApplyTo(mesh);
        CollectionAssert.AreEqual(new[] { 6, 6 }, IndexCounts(mesh));
    }

    [Test]
    public void AMissedCountGoesToTheConsole()
    {
        ExpectLog(LogType.Warning, "12 triangles are left, not 6");
        Kiln.Simplify(Strip(36), new SimplifyDesc { LockBorders = true });
    }

    [Test]
    public void WhatWouldBeLostIsRefusedAndNothingChanges()
    {
        void Refused(string cause, Action<Mesh> change, SimplifyDesc desc = null)
        {
            var mesh = Strip(36);
            change(mesh);
            var version = mesh.Version;
            AssertFails(ErrorCode.InvalidArgument, cause, () => Kiln.Simplify(mesh, desc));
            Assert.AreEqual(version, mesh.Version);
        }
        Refused("\"Strip\" is not readable", mesh => mesh.UploadMeshData(true));
        Refused("has blend shapes", mesh => mesh.blendShapeCount = 1);
        Refused("has TexCoord4", mesh => mesh.AddEmpty(VertexAttribute.TexCoord4));
        Refused("has Lines in submesh 0", mesh =>
            mesh.SetSubMesh(0, new SubMeshDescriptor(0, 36, MeshTopology.Lines) { vertexCount = 14, bounds = mesh.bounds }));
        Refused("share is 2", _ => { }, new SimplifyDesc { Share = 2 });
        Assert.Throws<ArgumentNullException>(() => Kiln.Weld(null));
    }

    static int[] IndexCounts(Mesh mesh) =>
        Enumerable.Range(0, mesh.subMeshCount).Select(i => mesh.GetSubMesh(i).indexCount).ToArray();

    /// <summary>Six level squares in a row, in submeshes of so many indices.</summary>
    Mesh Strip(params int[] counts)
    {
        var mesh = Keep(Kiln.Terrain(new TerrainDesc { Rows = 1, Columns = 6, CellSize = 1, Height = 0 }));
        mesh.name = "Strip";
        mesh.SetUVs(0, mesh.vertices.Select(it => new Vector2(it.x, 7)).ToArray());
        mesh.subMeshCount = counts.Length;
        for (int i = 0, start = 0; i < counts.Length; start += counts[i++])
            mesh.SetSubMesh(i, new SubMeshDescriptor(start, counts[i]) { vertexCount = 14, bounds = mesh.bounds });
        return mesh;
    }
}
