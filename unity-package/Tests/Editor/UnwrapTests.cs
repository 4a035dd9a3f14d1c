using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    public class UnwrapTests : EngineTest
    {
        /// <summary>The share of the lightmap that the triangles cover.</summary>
        static double Fill(Mesh mesh)
        {
            var (uvs, indices) = (mesh.uv2, mesh.triangles);
            Assert.IsTrue(uvs.All(uv => uv.x > 0 && uv.x < 1 && uv.y > 0 && uv.y < 1));
            return Enumerable.Range(0, indices.Length / 3).Sum(i =>
            {
                var (a, b, c) = (uvs[indices[3 * i]], uvs[indices[3 * i + 1]], uvs[indices[3 * i + 2]]);
                return Math.Abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2.0;
            });
        }

        Mesh Cube() => Keep(Kiln.Voxels(new[,,] { { { 1 } } }));

        [Test]
        public void AMeshGetsUV2AndKeepsItsTriangles()
        {
            var mesh = Keep(Kiln.Terrain(new TerrainDesc()));
            var corners = Measure.Corners(mesh);
            var atlas = Kiln.Unwrap(mesh);
            CollectionAssert.AreEqual(corners, Measure.Corners(mesh));
            Assert.AreEqual(1024, atlas.Resolution);
            Assert.Greater(atlas.Fill, 0.5);
            Assert.AreEqual(atlas.Fill, Fill(mesh), 1e-4);
        }

        [Test]
        public void ADensitySetsTheResolution()
        {
            // Three faces in a row, each of 20 texels and 4 of padding.
            var atlas = Kiln.Unwrap(Cube(), new UnwrapDesc { TexelsPerMeter = 20, Padding = 4 });
            Assert.AreEqual((6, 20f), (atlas.ChartCount, atlas.TexelsPerMeter));
            Assert.AreEqual(72.5, atlas.Resolution, 0.5);
        }

        [Test]
        public void TooLittleRoomIsLogged()
        {
            ExpectLog(LogType.Warning, "6 charts, too many for 16 texels");
            Assert.AreEqual(32, Kiln.Unwrap(Cube(), new UnwrapDesc { Resolution = 16, Padding = 8 }).Resolution);
        }

        [Test]
        public void ABadFieldIsNamedAndChangesNothing()
        {
            var mesh = Cube();
            AssertFails(ErrorCode.InvalidArgument, "hard_angle is 181", () => Kiln.Unwrap(mesh, new UnwrapDesc { HardAngle = 181 }));
            Assert.IsEmpty(mesh.uv2);
        }

        [Test]
        public void AScenesMeshesKeepTheirUVs()
        {
            using var scene = new KilnScene();
            using var flat = new KilnMesh();
            scene.LoadVox(Fixtures.Tower(), "tower.vox");
            var atlas = scene.Unwrap();
            scene.Flatten(flat);
            var mesh = Keep(new Mesh());
            flat.ApplyTo(mesh);
            Assert.AreEqual(6, atlas.ChartCount);
            Assert.AreEqual(atlas.Fill, Fill(mesh), 1e-4);
        }
    }
}
