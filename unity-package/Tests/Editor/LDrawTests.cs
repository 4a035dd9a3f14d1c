using System;
using System.IO;
using System.Linq;
using System.Text;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    public class LDrawTests : EngineTest
    {
        static readonly LDrawDesc Unscaled = new LDrawDesc { Scale = 1 };
        KilnScene scene;
        ModelInstance model;

        [SetUp]
        public void LoadWings()
        {
            scene = new KilnScene();
            scene.LoadLDraw(Fixtures.Wings, "bird.mpd", desc: Unscaled);
            model = Kiln.Instantiate(scene);
        }

        [TearDown]
        public void Free()
        {
            model.Dispose();
            scene.Dispose();
        }

        MeshRenderer[] Parts => model.Root.GetComponentsInChildren<MeshRenderer>();

        [Test]
        public void TheHierarchyIsSubmodelsAndPartsWithSharedMeshes()
        {
            Assert.AreEqual(3, model.Root.transform.childCount);
            Assert.AreEqual(1 + 3 + 3, model.Root.GetComponentsInChildren<Transform>().Length);
            var meshes = Parts.Select(part => part.GetComponent<MeshFilter>().sharedMesh).ToArray();
            Assert.AreSame(meshes[0], meshes[2]);
        }

        [Test]
        public void MirroredPartsFaceOutWithNoNegativeScale()
        {
            var scales = model.Root.GetComponentsInChildren<Transform>().Select(node => node.localScale);
            AssertNear(Vector3.one, Measure.Min(scales));
            var corners = Measure.Corners(model.Root);
            Assert.AreEqual(3 * 4 * 3, corners.Length);
            Assert.AreEqual(3 * 36, Measure.Volume(corners), 1e-2);
            AssertNear(new Vector3(-16, -6, -6), Measure.Min(corners));
            AssertNear(new Vector3(16, 20, 6), Measure.Max(corners));
        }

        [Test]
        public void ASubmodelsColourReachesItsParts()
        {
            var (red, blue, clear) = (Parts[0].sharedMaterial, Parts[1].sharedMaterial, Parts[2].sharedMaterial);
            Assert.Greater(red.color.r, 2 * red.color.b);
            Assert.Greater(blue.color.b, 2 * blue.color.r);
            Assert.Less(clear.color.a, 1);
            Assert.Greater(clear.renderQueue, red.renderQueue);
        }

        [Test]
        public void OneLineGivesOneSubmeshThatOneMaterialDraws()
        {
            var mesh = Keep(Kiln.LDraw(Fixtures.Wings, desc: Unscaled));
            Assert.AreEqual(1, mesh.subMeshCount);
            Assert.AreEqual(3, mesh.colors32.Distinct().Count());
            Assert.AreEqual(3 * 36, Measure.Volume(Measure.Corners(mesh)), 1e-2);
            Assert.IsTrue(Kiln.LDraw(Fixtures.Wings, mesh));
            CollectionAssert.AreEqual(mesh.vertices, Keep(Kiln.LDraw(Keep(LDrawAsset.Create(Fixtures.Wings, "bird.mpd")))).vertices);
            Assert.AreEqual(32 * 0.0004, mesh.bounds.size.x, 1e-7);
        }

        [Test]
        public void APathMayHoldAnyLetters()
        {
            var path = Path.Combine(Path.GetTempPath(), $"Vögel 鳥 {Guid.NewGuid()}.mpd");
            Assert.AreEqual(ErrorCode.IO, Assert.Throws<MeshkilnException>(() => Kiln.LDraw(path)).Code);
            File.WriteAllBytes(path, Fixtures.Wings);
            try
            {
                Assert.AreEqual(3 * 4 * 3, Keep(Kiln.LDraw(path)).triangles.Length);
            }
            finally
            {
                File.Delete(path);
            }
        }

        [Test]
        public void AnErrorNamesFileAndLineAndTheSceneStays()
        {
            var loop = Encoding.UTF8.GetBytes("0 FILE é.ldr\n0 a comment\n1 16 0 0 0 1 0 0 0 1 0 0 0 1 é.ldr\n");
            var thrown = AssertFails(ErrorCode.Parse, "é.ldr", () => scene.LoadLDraw(loop, "é.mpd"));
            StringAssert.StartsWith("é.", thrown.File);
            Assert.AreEqual(3, thrown.Line);
            Assert.AreEqual(3, scene.Info.PartCount);
        }

        [Test]
        public void AMissingPartIsListedAndLogged()
        {
            var text = "3 4 0 0 0 1 0 0 0 1 0\n1 4 0 0 0 1 0 0 0 1 0 0 0 1 nothing.dat\n";
            scene.LoadLDraw(Encoding.UTF8.GetBytes(text), "two.ldr");
            CollectionAssert.AreEqual(new[] { "nothing.dat" }, scene.GetMissingFiles());
            ExpectLog(LogType.Warning, "nothing.dat");
            Kiln.Instantiate(scene).Dispose();
        }

        [Test]
        public void ALibraryThatIsNoneIsRefused()
        {
            AssertFails(ErrorCode.IO, "no-such.zip", () => new LDrawLibrary("no-such.zip"));
            Assert.Throws<MeshkilnException>(() => new LDrawLibrary(Fixtures.Wings));
        }

        [Test]
        public void TheComponentShowsTheSampleWithAMaterialForEachSubmesh()
        {
            var bricks = Add<KilnLDraw>();
            scene.LoadLDrawSample();
            Assert.AreEqual(scene.Info.TriangleCount * 3, bricks.Mesh.triangles.Length);
            var (materials, colors) = (bricks.GetComponent<MeshRenderer>().sharedMaterials, bricks.Mesh.colors32);
            Assert.Greater(materials.Length, 1);
            Assert.AreEqual(bricks.Mesh.subMeshCount, materials.Length);
            for (var i = 0; i < materials.Length; i++)
            {
                var corner = bricks.Mesh.triangles[bricks.Mesh.GetSubMesh(i).indexStart];
                Assert.AreEqual(colors[corner].g / 255f, materials[i].color.g, 1e-4);
            }
        }
    }
}
