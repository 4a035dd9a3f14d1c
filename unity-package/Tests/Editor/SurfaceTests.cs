using System;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    public class SurfaceTests : EngineTest
    {
        [Test]
        public void TheDefaultIsABowl()
        {
            var mesh = Keep(Kiln.Surface(new SurfaceDesc()));
            Assert.AreEqual(129 * 129, mesh.vertexCount);
            foreach (var at in mesh.vertices) Assert.AreEqual(0.8 * at.x * at.x + 0.1 * at.z * at.z, at.y, 1e-6);
        }

        [Test]
        public void NormalsAndBoundsFollowEachRefill()
        {
            var desc = new SurfaceDesc { Formula = "slope*x + t", CellsX = 4, CellsZ = 2, SizeX = 2, SizeZ = 6 };
            var mesh = Keep(new Mesh());
            foreach (var slope in new[] { 0.5f, 3, 1 })
            {
                desc.Set("slope", slope).Time = 10 * slope;
                Kiln.Surface(desc, mesh);
                Assert.AreEqual(15, mesh.vertexCount);
                AssertNear(new Vector3(-1, 9 * slope, -3), mesh.vertices[0]);
                AssertNear(new Vector3(-slope, 1, 0).normalized, mesh.normals[7]);
                AssertNear(new Vector3(1, 11 * slope, 3), mesh.bounds.max);
                AssertNear(mesh.bounds.max, mesh.GetSubMesh(0).bounds.max);
            }
        }

        [Test]
        public void UprightFacesBack() => AssertNear(
            -Vector3.forward, Keep(Kiln.Surface(new SurfaceDesc { Formula = "0", Upright = true })).normals[0]);

        [Test]
        public void HolesWarnOnceAndNotEveryFrame()
        {
            var mesh = Keep(new Mesh());
            ExpectLog(LogType.Warning, "surface");
            for (var frame = 0; frame < 3; frame++) Kiln.Surface(new SurfaceDesc { Formula = "sqrt(x)" }, mesh);
            Assert.AreEqual(0, Measure.Min(Measure.Corners(mesh)).x, 0.01);
        }

        [Test]
        public void TheComponentTakesOverAPlaneAndLeavesItsAssetAlone()
        {
            var asset = Keep(Kiln.Terrain(new TerrainDesc { Rows = 10, Columns = 10, Height = 0 }));
            var (before, plane) = (asset.vertices, Add<MeshFilter>());
            var shape = plane.gameObject.AddComponent<MeshCollider>();
            plane.sharedMesh = shape.sharedMesh = asset;

            var surface = plane.gameObject.AddComponent<KilnSurface>();
            Assert.AreEqual(129 * 129, plane.sharedMesh.vertexCount);
            Assert.AreSame(surface.Mesh, shape.sharedMesh);
            UnityEngine.Object.DestroyImmediate(surface);
            CollectionAssert.AreEqual(before, asset.vertices);
        }

        [Test]
        public void BadParametersAreNamed()
        {
            var desc = new SurfaceDesc();
            for (var i = 0; i < 300; i++) desc.Set($"p{i}", i);
            AssertFails(ErrorCode.InvalidArgument, "300", () => Kiln.Surface(desc));
            Assert.Throws<ArgumentNullException>(() => Kiln.Surface(new SurfaceDesc().Set("k", 1).Set(null, 1)));
            Assert.Throws<MeshkilnException>(() => Kiln.Surface(new SurfaceDesc { Formula = "x\0+z" }));
        }
    }
}
