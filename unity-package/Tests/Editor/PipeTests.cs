using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Meshkiln.Tests
{
    public class PipeTests : EngineTest
    {
        const float Radius = 0.25f;

        /// <summary>
        /// From (0, 2, 0) to (20, 2, 0), with a ring at x = 10. The rings are 2 apart, so that it can
        /// drop by metres from one to the next without folding.
        /// </summary>
        public static PipeDesc Straight() => new PipeDesc
        {
            Start = new Vector3(0, 2, 0),
            End = new Vector3(20, 2, 0),
            Radius = Radius,
            StartLead = 2,
            EndLead = 2,
            Segments = 10,
            HeightSmoothingSteps = 0,
        };

        /// <summary>The height of the centre line, half way along.</summary>
        public static float Middle(Vector3[] points)
        {
            var ring = points.Where(at => Math.Abs(at.x - 10) < 0.05f).ToArray();
            return (Measure.Min(ring).y + Measure.Max(ring).y) / 2;
        }

        float MiddleOf(PipeDesc desc) => Middle(Keep(Kiln.Pipe(desc)).vertices);

        [Test]
        public void ItRestsOnTheGroundByItsWholeRadius()
        {
            Floor(-1);
            Assert.AreEqual(-1 + Radius, MiddleOf(Straight()), 1e-4);
        }

        [Test]
        public void ItClimbsAHillAboveItsPortsButNotARoof()
        {
            Floor(0);
            Floor(5, x: 10, width: 5);
            Floor(30);
            Assert.AreEqual(5 + Radius, MiddleOf(Straight()), 1e-4);
            var low = Straight();
            low.MaxClimb = 1;
            Assert.AreEqual(Radius, MiddleOf(low), 1e-4);
        }

        [Test]
        public void AMissIsNotHeightZero()
        {
            Floor(1, x: 0, width: 14);
            Floor(1, x: 20, width: 14);
            Assert.Greater(MiddleOf(Straight()), 1);
        }

        [Test]
        public void WithNoGroundItWarnsAndHangsFree()
        {
            ExpectLog(LogType.Warning, "ground");
            Assert.AreEqual(2, MiddleOf(Straight()), 1e-4);
        }

        [Test]
        public void ADropBetweenCloseRingsDoesNotFold()
        {
            Floor(-3);
            var desc = Straight();
            (desc.StartLead, desc.EndLead, desc.Segments) = (0.25f, 0.25f, 40);
            Assert.AreEqual(-3 + Radius, MiddleOf(desc), 1e-4);
        }

        [Test]
        public void TheMaskPicksLayersAndDoesNotLimitTheRay()
        {
            Floor(0, width: 1000, layer: 4);
            Floor(-500, width: 1000, layer: 1);
            var desc = Straight();
            (desc.Start.x, desc.End.x, desc.StartLead, desc.EndLead) = (-240, 260, 50, 50);
            desc.GroundLayers = 1 << 1;
            Assert.AreEqual(-500 + Radius, MiddleOf(desc), 1e-2);
        }

        [Test]
        public void TriggersAndIgnoreRaycastAreNoGround()
        {
            Floor(0);
            Floor(1).isTrigger = true;
            Floor(1.5f, layer: 2);
            Assert.AreEqual(Radius, MiddleOf(Straight()), 1e-4);
        }

        [Test]
        public void RaysAreInWorldSpaceWhenTheObjectIsMovedTurnedAndScaled()
        {
            Floor(0);
            var filter = Add<MeshFilter>();
            filter.transform.localPosition = new Vector3(3, 40, -7);
            filter.transform.localRotation = Quaternion.Euler(30, 70, 110);
            filter.transform.localScale = new Vector3(2, 0.5f, 3);
            filter.sharedMesh = Keep(Kiln.Pipe(Straight(), filter.transform));

            var (expected, actual) = (Measure.Corners(Keep(Kiln.Pipe(Straight()))), Measure.Corners(filter.gameObject));
            Assert.AreEqual(Radius, Middle(actual), 1e-3);
            for (var i = 0; i < expected.Length; i++) AssertNear(expected[i], actual[i], 1e-3f);
        }

        BoxCollider Block(Vector3 center, Vector3 size)
        {
            var block = Add<BoxCollider>();
            (block.transform.localPosition, block.size) = (center, size);
            return block;
        }

        [Test]
        public void ABoxWithAPortOnItsWallOrInItIsNoGround()
        {
            Floor(0);
            var other = Straight();
            other.Start.z = other.End.z = 9;
            var both = new[] { Straight(), other };
            var (one, two) = (Keep(Kiln.Pipe(Straight())).vertices, Keep(Kiln.Pipes(both)).vertices);
            Block(new Vector3(-1, 2, 0), new Vector3(2, 4, 2));
            Block(new Vector3(20, 2, 0), new Vector3(6, 4, 2));
            Block(new Vector3(20, 2, 9), new Vector3(6, 4, 2));
            CollectionAssert.AreEqual(one, Keep(Kiln.Pipe(Straight())).vertices);
            CollectionAssert.AreEqual(two, Keep(Kiln.Pipes(both)).vertices);
        }

        [Test]
        public void ABoxThatAPortStandsOnIsGround()
        {
            Floor(0);
            Block(new Vector3(6, 0.5f, 0), new Vector3(14, 1, 8));
            var desc = Straight();
            (desc.Start, desc.StartDirection, desc.Segments) = (Vector3.up, Vector3.up, 100);
            Assert.AreEqual(1, Keep(Kiln.Pipe(desc)).vertices.Where(at => at.x > 1 && at.x < 12).Min(at => at.y), 0.01);
        }

        [Test]
        public void ARefilledPipeDoesNotClimbOntoItself()
        {
            Floor(0);
            var shape = Add<MeshCollider>();
            var mesh = shape.sharedMesh = Keep(Kiln.Pipe(Straight()));
            Kiln.Pipe(Straight(), mesh);
            Assert.AreEqual(Radius, Middle(mesh.vertices), 1e-4);
            Assert.IsTrue(shape.enabled);
        }

        [Test]
        public void CapsCloseItAndItHasUVs()
        {
            var desc = Straight();
            (desc.Grounded, desc.Caps, desc.Sides) = (false, true, 7);
            var mesh = Keep(Kiln.Pipe(desc));
            var section = 3.5 * Radius * Radius * Math.Sin(2 * Math.PI / 7);
            Assert.AreEqual(20 * section, Measure.Volume(Measure.Corners(mesh)), 1e-3);
            Assert.AreEqual(mesh.vertexCount, mesh.uv.Length);
        }

        [Test]
        public void TwoCallsGiveWhatTheCallbackGives()
        {
            Floor(0);
            var (desc, rays) = (Straight(), new GroundRay[1]);
            var placement = Matrix4x4.TRS(Vector3.up, Quaternion.Euler(0, 90, 0), Vector3.one);
            using var pipe = new KilnMesh();
            var hits = new GroundHit[pipe.GetPipeRays(desc, ref rays)];
            new PhysicsGround().Cast(rays.AsSpan(0, hits.Length), hits);
            pipe.BuildOnHits(desc, hits, placement);
            var (inTwo, inOne) = (Keep(new Mesh()), Keep(new Mesh()));
            pipe.ApplyTo(inTwo);
            pipe.Build(desc, new PhysicsGround(), placement);
            pipe.ApplyTo(inOne);
            CollectionAssert.AreEqual(inOne.vertices, inTwo.vertices);
        }

        [Test]
        public void AGroundsExceptionComesBack()
        {
            using var pipe = new KilnMesh();
            var thrown = Assert.Throws<TimeoutException>(() => pipe.Build(Straight(), new BrokenGround()));
            StringAssert.Contains(nameof(BrokenGround), thrown.StackTrace);
            Assert.AreEqual(0, pipe.Info.VertexCount);
        }

        sealed class BrokenGround : IGround
        {
            public void Cast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits) => throw new TimeoutException();
        }
    }
}
