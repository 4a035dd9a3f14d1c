using System;
using System.Linq;
using System.Text;
using System.Threading;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    /// <summary>Optimised LDraw models, as scenes, meshes and objects.</summary>
    public class OptimizeTests : EngineTest
    {
        /// <summary>A wall of two bricks, 80 x 52 x 40 units with its studs, and a clear door that is turned a quarter.</summary>
        public static readonly byte[] House = Encoding.UTF8.GetBytes(@"0 FILE house.ldr
1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat
1 1 0 -24 0 1 0 0 0 1 0 0 0 1 brick-2x4.dat
1 47 200 0 0 0 0 1 0 1 0 -1 0 0 Tür.ldr
0 FILE Tür.ldr
1 16 0 0 0 1 0 0 0 1 0 0 0 1 brick-1x2.dat
");

        public static LDrawDesc Optimized(OptimizeDesc how) => new LDrawDesc { Scale = 1, Optimize = true, Optimization = how };

        public static KilnScene Load(OptimizeDesc how)
        {
            var scene = new KilnScene();
            scene.LoadLDraw(House, "house.mpd", desc: Optimized(how));
            return scene;
        }

        static SceneInfo InfoOf(OptimizeDesc how)
        {
            using var scene = Load(how);
            return scene.Info;
        }

        [Test]
        public void EachFieldReachesTheLibrary()
        {
            var merged = InfoOf(null);
            Assert.AreEqual((1, 3, 2L, 0), (merged.NodeCount, merged.PartCount, merged.DrawCallCount, merged.ColliderCount));
            Assert.Less(merged.TriangleCount, InfoOf(new OptimizeDesc { MergeFaces = false }).TriangleCount);
            Assert.Less(InfoOf(new OptimizeDesc { Lod = 2 }).TriangleCount, merged.TriangleCount);
            Assert.Greater(InfoOf(new OptimizeDesc { SplitSize = 100 }).MeshCount, 1);
            Assert.AreEqual(2, InfoOf(new OptimizeDesc { Separate = { "", "tür", null } }).NodeCount);
            Assert.AreEqual(1, InfoOf(new OptimizeDesc { ColliderBoxes = 1, Separate = null }).ColliderCount);
        }

        [Test]
        public void AHouseInASealedTentStaysOnlyForThoseWhoGoInside()
        {
            var tent = Encoding.UTF8.GetBytes(@"0 FILE tent.ldr
3 2 -99 -99 -99 999 -99 -99 -99 999 -99
3 2 -99 -99 -99 999 -99 -99 -99 -99 999
3 2 -99 -99 -99 -99 999 -99 -99 -99 999
3 2 999 -99 -99 -99 999 -99 -99 -99 999
1 16 0 0 0 1 0 0 0 1 0 0 0 1 house.ldr
").Concat(House).ToArray();
            using var scene = new KilnScene();
            long Triangles(FaceRemoval remove)
            {
                scene.LoadLDraw(tent, "tent.mpd", desc: Optimized(new OptimizeDesc { Remove = remove, MergeFaces = false }));
                return scene.Info.TriangleCount;
            }
            Assert.LessOrEqual(Triangles(FaceRemoval.Unseen), 8);
            Assert.That(Triangles(FaceRemoval.Covered), Is.InRange(500, scene.Info.SourceTriangleCount - 1));
            Assert.AreEqual(scene.Info.SourceTriangleCount, Triangles(FaceRemoval.Nothing));
        }

        [Test]
        public void BadFieldsAreNamedOnlyIfItOptimises()
        {
            using var scene = new KilnScene();
            void Refuses(string cause, OptimizeDesc how) =>
                AssertFails(ErrorCode.InvalidArgument, cause, () => scene.LoadLDraw(House, "house.mpd", desc: Optimized(how)));
            Refuses("lod is -1", new OptimizeDesc { Lod = -1 });
            Refuses("lod_count is 2", new OptimizeDesc { Lod = 4, LodCount = 2 });
            Refuses("collider_boxes is 1025", new OptimizeDesc { ColliderBoxes = 1025 });
            Refuses("split_size is NaN", new OptimizeDesc { SplitSize = float.NaN });
            Refuses("remove is 7", new OptimizeDesc { Remove = (FaceRemoval)7 });
            Refuses("roof", new OptimizeDesc { Separate = { "tür", "roof" } });
            Assert.Throws<MeshkilnException>(() => scene.LoadLDrawSample(Optimized(new OptimizeDesc { Separate = { "cab", "a\0" } })));
            AssertFails(ErrorCode.InvalidArgument, "no collider 0", () => scene.GetCollider(0));
            scene.LoadLDraw(House, "house.mpd", desc: new LDrawDesc { Optimization = { Lod = -1 } });
            Assert.AreEqual(scene.Info.SourceTriangleCount, scene.Info.TriangleCount);
        }

        [Test]
        public void CancellingHalfWayKeepsTheLastScene()
        {
            using var scene = Load(null);
            using var stop = new CancellationTokenSource();
            void Watch(float share)
            {
                if (share > 0.5f) stop.Cancel();
            }
            scene.SetOptions(new KilnOptions { Progress = Watch, Cancellation = stop.Token });
            Assert.Throws<OperationCanceledException>(() => scene.LoadLDrawSample(Optimized(null)));
            Assert.AreEqual(3, scene.Info.PartCount);
        }

        [Test]
        public void AOneLineMeshIsTheFirstLevelInItsColours()
        {
            var mesh = Keep(Kiln.LDraw(House, desc: Optimized(new OptimizeDesc { Lod = 1, LodCount = 4, ColliderBoxes = 4 })));
            Assert.AreEqual(InfoOf(new OptimizeDesc { Lod = 1 }).TriangleCount * 3, mesh.triangles.Length);
            CollectionAssert.AreEquivalent(Keep(Kiln.LDraw(House)).colors32.Distinct().ToArray(), mesh.colors32.Distinct().ToArray());
        }

        [TestCase(ModelLayout.Hierarchy)]
        [TestCase(ModelLayout.Submodels)]
        public void TheModelAndEachSeparateSubmodelGetALODGroup(ModelLayout layout)
        {
            using var scene = Load(new OptimizeDesc { Separate = { "tür" }, LodCount = 3 });
            using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = layout });
            var groups = model.Root.GetComponentsInChildren<LODGroup>();
            CollectionAssert.AreEqual(new[] { "house.ldr", "Tür.ldr" }, groups.Select(it => it.gameObject.name).ToArray());
            Assert.AreEqual(80, groups[0].size, 1);
            AssertNear(new Vector3(0, 2, 0), groups[0].localReferencePoint, 1);
            Assert.AreEqual(40, groups[1].size, 1);
            CollectionAssert.AreEquivalent(
                model.Root.GetComponentsInChildren<Renderer>(),
                groups.SelectMany(it => it.GetLODs()).Select(level => level.renderers.Single()).ToArray());
            CollectionAssert.AllItemsAreUnique(model.Meshes.Select(it => it.name).ToArray());
            Assert.AreEqual(6, model.Meshes.Count);
        }

        [TestCase(ModelLayout.Hierarchy)]
        [TestCase(ModelLayout.Submodels)]
        [TestCase(ModelLayout.OneMesh)]
        [TestCase(ModelLayout.Instances)]
        public void BoxesLieWhereTheirBricksDoInEveryLayout(ModelLayout layout)
        {
            using var scene = Load(new OptimizeDesc { Separate = { "tür" }, ColliderBoxes = 1 });
            using var model = Kiln.Instantiate(scene, options: new ModelOptions { Layout = layout });
            var boxes = model.Root.GetComponentsInChildren<BoxCollider>();
            var bricks = new[] { (new Vector3(-40, -24, -20), new Vector3(40, 28, 20)), (new Vector3(190, -24, -20), new Vector3(210, 4, 20)) };
            Assert.AreEqual(2, boxes.Length);
            foreach (var (box, (min, max)) in boxes.Zip(bricks, (a, b) => (a, b)))
            {
                var corners = new[] { box.center - box.size / 2, box.center + box.size / 2 }.Select(box.transform.TransformPoint).ToArray();
                AssertNear(min, Measure.Min(corners), 5);
                AssertNear(max, Measure.Max(corners), 5);
            }
        }
    }
}
