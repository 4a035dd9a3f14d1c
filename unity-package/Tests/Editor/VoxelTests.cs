using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    public class VoxelTests : EngineTest
    {
        [Test]
        public void ThePyramidHas102FacesWithUVs()
        {
            var mesh = Keep(Kiln.Voxels(VoxelGrid.Pyramid()));
            Assert.AreEqual(102 * 4, mesh.uv.Length);
            Assert.AreEqual(27, Measure.Volume(Measure.Corners(mesh)), 1e-4);
        }

        [Test]
        public void AnArrayIsIndexedYZX()
        {
            var cells = new int[2, 3, 4];
            cells[1, 2, 3] = 2;
            var palette = new[] { new Color32(1, 2, 3, 4), new Color32(5, 6, 7, 8) };
            var desc = new VoxelDesc { VoxelSize = new Vector3(1, 2, 4), Offset = Vector3.one, Palette = palette };
            foreach (var mesh in new[] { Kiln.Voxels(cells, desc), Kiln.Voxels(new VoxelGrid(cells), desc) })
            {
                AssertNear(new Vector3(4, 3, 9), Keep(mesh).bounds.center);
                CollectionAssert.AreEqual(Enumerable.Repeat(palette[1], 24), mesh.colors32);
            }
        }

        [Test]
        public void ANegativeSizeIsNotInsideOut()
        {
            var mesh = Keep(Kiln.Voxels(VoxelGrid.Pyramid(), new VoxelDesc { VoxelSize = new Vector3(-2, 1, 1) }));
            Assert.AreEqual(54, Measure.Volume(Measure.Corners(mesh)), 1e-4);
        }

        [Test]
        public void SpansOfBytesMeshGreedily()
        {
            using var block = new KilnMesh();
            block.Build<byte>(new byte[] { 1, 1, 1, 1 }, new Vector3Int(2, 2, 1), new VoxelDesc { Greedy = true });
            Assert.AreEqual(6 * 6, block.Info.IndexCount);
        }

        [Test]
        public void NoVoxelsGiveAnEmptyMesh()
        {
            foreach (var cells in new[] { new int[2, 2, 2], new int[0, 0, 0] })
            {
                var mesh = Keep(Kiln.Voxels(VoxelGrid.Pyramid()));
                Assert.IsTrue(Kiln.Voxels(cells, mesh));
                Assert.AreEqual(0, mesh.vertexCount);
                Assert.AreEqual(Vector3.zero, mesh.bounds.size);
            }
        }

        [Test]
        public void VoxBytesStandUpInTheirColours()
        {
            var mesh = Keep(Kiln.Vox(Fixtures.Tower(), new VoxDesc { VoxelSize = 0.5f }));
            AssertNear(new Vector3(0.5f, 1, 0.5f), mesh.bounds.size);
            CollectionAssert.AreEquivalent(new[] { 7, 200 }, mesh.colors32.Select(it => (int)it.r).Distinct());
            Assert.IsTrue(Kiln.Vox(Fixtures.Tower(), mesh));
            CollectionAssert.AreEqual(mesh.vertices, Keep(Kiln.Vox(Keep(VoxAsset.Create(Fixtures.Tower(), "tower.vox")))).vertices);
            AssertFails(ErrorCode.IO, "no-such.vox", () => Kiln.Vox("no-such.vox", mesh));
            Assert.AreEqual(2, Measure.Volume(Measure.Corners(mesh)), 1e-4);
        }

        [Test]
        public void ThePaletteTextureAgreesWithTheVertexColours()
        {
            using var scene = new KilnScene();
            scene.LoadVox(Fixtures.Tower(), "tower.vox");
            using var model = Kiln.Instantiate(scene);
            var (mesh, palette) = (model.Meshes.Single(), (Texture2D)model.Materials[0].mainTexture);
            var pixels = palette.GetPixels32();
            Color32 Sample(Vector2 uv) =>
                pixels[(int)(uv.y * palette.height) * palette.width + (int)(uv.x * palette.width)];
            CollectionAssert.AreEqual(mesh.colors32, mesh.uv.Select(Sample));
            Assert.AreEqual(FilterMode.Point, palette.filterMode);
        }

        [Test]
        public void AFileCutWithinItsVoxelsIsRefusedByName()
        {
            var file = Fixtures.Tower();
            using var scene = new KilnScene();
            for (var length = 0; length < 68; length++)
                AssertFails(ErrorCode.Parse, "cut.vox", () => scene.LoadVox(file.AsSpan(0, length), "cut.vox"));
        }
    }
}
