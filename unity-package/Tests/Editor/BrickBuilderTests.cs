using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    /// <summary>In LDraw units: a stud is 20 wide, and a brick 24 high with its origin on top.</summary>
    public class BrickBuilderTests : EngineTest
    {
        const string Brick = "brick-2x4.dat";
        static readonly LDrawDesc Unscaled = new LDrawDesc { Scale = 1 };
        BrickBuilder builder;
        int low;

        [SetUp]
        public void PlaceOneBrick()
        {
            builder = new BrickBuilder(desc: Unscaled);
            low = builder.Add(Brick, 4, At(0, 0, 0));
        }

        [TearDown]
        public void Free() => builder.Dispose();

        static Matrix4x4 At(float x, float y, float z) => Matrix4x4.TRS(new Vector3(x, y, z), Quaternion.identity, Vector3.one);

        static Vector3 Origin(Matrix4x4 pose) => pose.MultiplyPoint3x4(Vector3.zero);

        string Text(LDrawFormat format = LDrawFormat.Mpd) => Encoding.UTF8.GetString(builder.Save(format));

        BrickItem Item(int item) => builder.TryGetItem(item, out var found) ? found : throw new KeyNotFoundException();

        [Test]
        public void APoseIsWrittenInLDrawsAxesAndComesBack()
        {
            var pose = At(100, 200, 300);
            (pose.m00, pose.m01, pose.m02, pose.m10, pose.m20, pose.m21) = (-1, 0.5f, 2, 0.25f, 3, 4);
            var item = builder.Add(Brick, 0x2FF8000, pose, step: 1);
            StringAssert.Contains("0 STEP\r\n1 0x2FF8000 100 -200 300 -1 -0.5 2 -0.25 1 0 3 -4 1 brick-2x4.dat", Text());
            var found = Item(item);
            Assert.AreEqual((item, Brick, 0x2FF8000, 1, false), (found.Id, found.Name, found.Color, found.Step, found.IsSubmodel));
            Assert.AreEqual(pose, found.Pose);
            Assert.AreEqual(1, found.Pose.m33);
        }

        [Test]
        public void AGroupOfEditsIsOneUndo()
        {
            var (text, revision, changed) = (Text(), builder.Revision, new List<int> { -7 });
            builder.BeginUndoGroup();
            var row = Enumerable.Range(1, 40).Select(i => builder.Add(Brick, 1, At(80 * i, 0, 0))).ToArray();
            builder.SetColor(low, 2);
            builder.SetPose(row[0], At(0, 24, 0));
            builder.InsertStep(1);
            builder.SetStep(row[0], BrickBuilder.LastStep);
            builder.Remove(row[1]);
            builder.AddComment("große Mauer");
            builder.EndUndoGroup();
            Assert.AreEqual((40, 2, 2, 1), (builder.ItemCount, builder.StepCount, Item(low).Color, Item(row[0]).Step));
            StringAssert.Contains("große Mauer", Text());
            builder.TakeChanged(changed);
            CollectionAssert.AreEquivalent(row.Append(low), changed);
            CollectionAssert.AreEqual(row.Skip(2).Prepend(low).Append(row[0]), builder.GetItems());

            Assert.IsTrue(builder.Undo() && builder.CanUndo && builder.CanRedo);
            Assert.AreEqual((text, revision), (Text(), builder.Revision));
            Assert.IsFalse(builder.TryGetItem(row[0], out _));
            Assert.IsTrue(builder.Redo() && !builder.Redo());
            builder.RemoveStep(BrickBuilder.LastStep);
            builder.ClearHistory();
            Assert.AreEqual((1, false), (builder.StepCount, builder.Undo()));
        }

        [Test]
        public void SubmodelsAreEnteredDrawnAndSaved()
        {
            var pair = builder.Group(new[] { low, builder.Add(Brick, 1, At(0, 24, 0)) }, "pär.ldr");
            builder.Add("pär.ldr", 16, At(200, 0, 0));
            for (var i = 0; i < 20; i++) builder.AddSubmodel($"{i}.ldr");
            Assert.IsTrue(Item(pair).IsSubmodel);
            Assert.AreEqual((22, "pär.ldr"), (builder.GetSubmodels().Length, builder.GetSubmodels()[1]));
            using var scene = new KilnScene();
            builder.LoadPart(scene, "pär.ldr", 16);
            Assert.AreEqual(2, scene.Info.PartCount);
            builder.Enter("PÄR.ldr");
            Assert.AreEqual("pär.ldr", builder.Submodel);
            builder.Add(Brick, 2, At(0, 48, 0));
            builder.LoadModel(scene);
            Assert.AreEqual(6, scene.Info.PartCount);

            using var copy = new BrickBuilder();
            copy.Load(builder.Save(), "copy.mpd");
            CollectionAssert.AreEqual(builder.Save(), copy.Save());
            var path = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid():N} é.ldr");
            try
            {
                builder.Save(path);
                StringAssert.Contains(Text(LDrawFormat.Ldr), File.ReadAllText(path));
                StringAssert.Contains($"0 FILE {Brick}", File.ReadAllText(path));
                using var flat = new BrickBuilder();
                flat.Load(path);
                Assert.AreEqual(6, flat.ItemCount);
            }
            finally
            {
                File.Delete(path);
            }
        }

        [Test]
        public void ABrickIsPickedSnappedAndRefused()
        {
            var down = new Ray(new Vector3(20, 100, 0), new Vector3(0, -1, 0));
            Assert.IsTrue(builder.Pick(down, out var hit));
            Assert.AreEqual((low, 100f), (hit.Item, hit.Distance));
            AssertNear(new Vector3(20, 0, 0), hit.Point);
            AssertNear(Vector3.up, hit.Normal);
            Assert.IsFalse(builder.Pick(down, out _, ignore: low));
            Assert.IsTrue(builder.Snap(Brick, down, Matrix4x4.identity, out var fit) && fit.Studs > 0);
            Assert.AreEqual(24, Origin(fit.Pose).y);

            Assert.IsFalse(builder.Snap(Brick, At(22, 26, 1), 5, out _, ignore: low));
            Assert.IsTrue(builder.Snap(Brick, At(22, 26, 1), 5, out fit));
            AssertNear(new Vector3(20, 24, 0), Origin(fit.Pose));
            var high = builder.Add(Brick, 1, fit.Pose);
            Assert.AreEqual((6, low, 6), builder.GetConnections(high).Select(joint => (fit.Studs, joint.Item, joint.Studs)).Single());
            Assert.AreEqual(high, builder.FindCollision(Brick, fit.Pose));
            Assert.AreEqual(BrickBuilder.NoItem, builder.FindCollision(Brick, fit.Pose, ignore: high));
            AssertFails(ErrorCode.Collision, Brick, () => builder.SetPose(high, At(20, 12, 0)));
            builder.RefusesCollisions = false;
            builder.SetPose(high, At(20, 12, 0));
            Assert.IsFalse(builder.RefusesCollisions);
        }

        [Test]
        public void APlateListsEachBrickOnIt()
        {
            var plate = builder.Add("plate-4x6.dat", 2, At(0, 1000, 0));
            var bricks = Enumerable.Range(0, 24).Select(i => builder.Add("brick-1x1.dat", 1, At(i % 6 * 20 - 50, 1024, i / 6 * 20 - 30))).ToArray();
            CollectionAssert.AreEqual(bricks, builder.GetConnections(plate).Select(joint => joint.Item));
        }

        [Test]
        public void BadInputIsNamedAndChangesNothing()
        {
            var text = Text();
            AssertFails(ErrorCode.InvalidArgument, "color is -1", () => builder.SetColor(low, -1));
            AssertFails(ErrorCode.InvalidArgument, "step is -2", () => builder.SetStep(low, -2));
            AssertFails(ErrorCode.InvalidArgument, "item is -1", () => builder.Remove(-1));
            AssertFails(ErrorCode.InvalidArgument, "axes", () => builder.SetPose(low, default));
            AssertFails(ErrorCode.InvalidArgument, "format is 9", () => builder.Save((LDrawFormat)9));
            AssertFails(ErrorCode.IO, "no-such-model.ldr", () => builder.Load("no-such-model.ldr"));
            Assert.Throws<ArgumentNullException>(() => builder.Add(null, 4, At(0, 99, 0)));
            Assert.Throws<ArgumentNullException>(() => builder.TakeChanged(null));
            builder.SetOptions(new KilnOptions { Progress = _ => throw new TimeoutException() });
            Assert.Throws<TimeoutException>(() => builder.Load(Encoding.UTF8.GetBytes("0 Empty"), "empty.ldr"));
            builder.SetOptions(new KilnOptions());
            Assert.AreEqual(text, Text());

            builder.Load(Encoding.UTF8.GetBytes(text + "1 4 oops"), "odd.ldr");
            StringAssert.Contains($"odd.ldr:{text.Split('\n').Length}:", builder.GetWarnings().Single());
            builder.Dispose();
            Assert.Throws<ObjectDisposedException>(() => builder.Undo());
        }

        [Test]
        public void ABuilderOutlivesALibraryThatCallsBack()
        {
            static BrickBuilder OfDisposedLibrary()
            {
                var wedge = Encoding.UTF8.GetBytes("0 Wedge\n3 16 0 0 0 3 0 0 0 0 2");
                using var library = new LDrawLibrary("pak", path =>
                    path == "parts/wedge.dat" ? wedge : path == "parts/locked.dat" ? throw new TimeoutException() : null);
                return new BrickBuilder(library);
            }
            using var other = OfDisposedLibrary();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            other.Add("wedge.dat", 4, Matrix4x4.identity);
            Assert.Throws<TimeoutException>(() => other.Add("locked.dat", 4, At(9, 9, 9)));
            Assert.AreEqual(1, other.ItemCount);
        }
    }
}
