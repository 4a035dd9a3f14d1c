using System;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    /// <summary>An error names its cause, and leaves the Mesh as it was.</summary>
    public class BadInputTests : EngineTest
    {
        Mesh mesh;
        Vector3[] corners;

        [SetUp]
        public void FillTheMesh()
        {
            mesh = Keep(Kiln.Voxels(VoxelGrid.Pyramid()));
            corners = Measure.Corners(mesh);
        }

        void AssertRefused(ErrorCode code, string cause, TestDelegate refill)
        {
            AssertFails(code, cause, refill);
            CollectionAssert.AreEqual(corners, Measure.Corners(mesh));
            Assert.AreEqual(new Vector3(5, 3, 5), mesh.bounds.size);
        }

        void AssertInvalid(string cause, TestDelegate refill) => AssertRefused(ErrorCode.InvalidArgument, cause, refill);

        [Test]
        public void Terrain()
        {
            AssertInvalid("rows is -1", () => Kiln.Terrain(new TerrainDesc { Rows = -1 }, mesh));
            AssertInvalid("height is NaN", () => Kiln.Terrain(new TerrainDesc { Height = float.NaN }, mesh));
            var huge = new TerrainDesc { Rows = 70000, Columns = 70000 };
            AssertRefused(ErrorCode.TooLarge, "70000", () => Kiln.Terrain(huge, mesh));
        }

        [Test]
        public void Pipe()
        {
            AssertInvalid("sides is 2", () => Kiln.Pipe(new PipeDesc { Sides = 2 }, mesh));
            AssertInvalid("end_direction", () => Kiln.Pipe(new PipeDesc { EndDirection = Vector3.zero }, mesh));
            var flattened = Keep(new GameObject()).transform;
            flattened.localScale = new Vector3(1, 0, 1);
            AssertInvalid("scale", () => Kiln.Pipe(new PipeDesc(), mesh, flattened));
        }

        [Test]
        public void Surface()
        {
            AssertRefused(ErrorCode.Parse, "sinn", () => Kiln.Surface(new SurfaceDesc { Formula = "sinn(x)" }, mesh));
            AssertInvalid("size_x", () => Kiln.Surface(new SurfaceDesc { SizeX = float.PositiveInfinity }, mesh));
        }

        [Test]
        public void Voxels()
        {
            var lacking = new VoxelGrid { Size = new Vector3Int(2, 3, 4), Cells = new int[23] };
            AssertInvalid("23", () => Kiln.Voxels(lacking, mesh));
            AssertInvalid("voxel_size", () => Kiln.Voxels(new int[1, 1, 1], mesh, new VoxelDesc { VoxelSize = default }));
            AssertRefused(ErrorCode.Parse, "not a MagicaVoxel file", () => Kiln.Vox(Fixtures.Wings, mesh));
        }

        [Test]
        public void LDraw()
        {
            AssertInvalid("scale", () => Kiln.LDraw(Fixtures.Wings, mesh, desc: new LDrawDesc { Scale = 0 }));
            AssertRefused(ErrorCode.IO, "no-such.ldr", () => Kiln.LDraw("no-such.ldr", mesh));
        }

        [Test]
        public void NullIsNamed()
        {
            static void AssertNull(string name, TestDelegate call) =>
                Assert.AreEqual(name, Assert.Throws<ArgumentNullException>(call).ParamName);
            AssertNull("desc", () => Kiln.Terrain(null));
            AssertNull("desc", () => Kiln.Pipe(null));
            AssertNull("desc", () => Kiln.Surface(null));
            AssertNull("Formula", () => Kiln.Surface(new SurfaceDesc { Formula = null }));
            AssertNull("cells", () => Kiln.Voxels((int[,,])null));
            AssertNull("bytes", () => Kiln.Vox((byte[])null));
            AssertNull("path", () => Kiln.LDraw((string)null));
            AssertNull("scene", () => Kiln.Instantiate(null));
            UnityEngine.Object.DestroyImmediate(mesh);
            AssertNull("mesh", () => Kiln.Terrain(new TerrainDesc(), mesh));
        }
    }
}
