using System;
using System.Linq;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEngine;

public class NetworkTests : NetworkTest
{
    [Test]
    public void APortTakesTheNearestThatIsFreeMatchingAndNotItsOwn()
    {
        Network.Junctions = false;
        var pump = Machine(0, 0, East, PortFlow.Out);
        var own = PortOn(pump.transform.parent, West);
        own.Flow = PortFlow.In;
        var (steam, far, near) = (Machine(2, 3, West, PortFlow.In, "Steam"), Machine(9, -3, West, PortFlow.In), Machine(7, 2, West, PortFlow.In));
        Frame();
        AssertJoins(pump, near);
        Assert.AreEqual(1, Network.Connections.Count);
        Assert.IsTrue(own.Connection == null && steam.Connection == null && far.Connection == null);

        Remove(near);
        Frame();
        AssertJoins(pump, far);
        CollectionAssert.AreEqual(new[] { "+", "-", "+" }, Events);
    }

    [TestCase(1)]
    [TestCase(2)]
    [TestCase(3)]
    public void ThePairsAreThoseOfTakingTheClosestFirst(int seed)
    {
        (Network.Junctions, Network.Range) = (false, 7);
        (Network.Description.Routed, Network.Description.Grounded) = (false, false);
        var random = new System.Random(seed);
        float Place() => (float)random.NextDouble() * 60 - 30;
        var ports = Enumerable.Range(0, 120).Select(_ => Machine(Place(), Place(), North, (PortFlow)random.Next(3), $"{random.Next(2)}")).ToArray();
        Frame();
        var free = ports.ToHashSet();
        var pairs = from a in ports
                    from b in ports
                    let distance = Vector3.Distance(a.transform.position, b.transform.position)
                    where a != b && distance <= 7 && a.Kind == b.Kind && a.Flow != PortFlow.In && b.Flow != PortFlow.Out
                    orderby distance
                    select (a, b);
        foreach (var (a, b) in pairs.Where(pair => free.Contains(pair.a) && free.Contains(pair.b)))
        {
            Assert.IsTrue(a.Connection != null && a.Connection == b.Connection);
            free.ExceptWith(new[] { a, b });
        }
        Assert.IsTrue(free.All(port => port.Connection == null));
        Assert.Greater(Network.Connections.Count, 20);
        Assert.IsTrue(Network.Connections.All(pipe => pipe.From.Flow != PortFlow.In && pipe.To.Flow != PortFlow.Out));
    }

    [Test]
    public void AMoveRebuildsOnlyItsOwnPipesOnceAndAllShareABatch()
    {
        var rows = Enumerable.Range(0, 4).Select(i => (From: Machine(0, 8 * i, East), To: Machine(6, 8 * i, West))).ToArray();
        Assert.AreEqual((4, 1), Frame());
        Assert.AreEqual((0, 0), Frame());
        Move(rows[1].From, -1, 8);
        Move(rows[1].To, 6, 10);
        Assert.AreEqual((1, 1), Frame());
        Move(rows[0].To, 7, 2);
        Move(rows[3].To, 7, 26);
        Assert.AreEqual((2, 1), Frame());
        foreach (var (from, to) in rows) AssertJoins(from, to);
        Remove(rows[2].To);
        Network.Junctions = false;
        Assert.AreEqual((0, 0), Frame());
        Assert.AreEqual(3, Network.Connections.Count);
    }

    [Test]
    public void APipeBreaksOutOfRangeAndComesBack()
    {
        var (from, to) = (Machine(0, 0, East), Machine(12.9f, 0, West));
        Frame();
        var first = from.Connection;
        Move(to, 13.1f, 0);
        Frame();
        Assert.IsTrue(from.Connection == null && first.Length == 0 && first.Mesh == null && Engine.Count<Mesh>() == 0);
        Move(from, 1, 0);
        Frame();
        AssertJoins(from, to);
        CollectionAssert.AreEqual(new[] { "+", "-", "+" }, Events);
    }

    [Test]
    public void APipeGoesAroundMachinesItsOwnToo()
    {
        var (from, to) = (Machine(0, 0, West), Machine(8, 0, West));
        var between = Machine(4, 0, North, kind: "Steam");
        Frame();
        AssertJoins(from, to);
        var line = CentreLine(from.Connection);
        Assert.Greater(GapToCube(line, between.transform.parent.position, 1), 0.19);
        Assert.Greater(GapToCube(line.Skip(20), from.transform.parent.position, 1), 0.19);
        Assert.Less(line.Max(point => point.y), 0.6);
    }

    [Test]
    public void PipesOfTwoNetworksCrossWithAGapAndDoNotClimbAsTheyAreDragged()
    {
        var steam = Add<KilnPipeNetwork>();
        (steam.Kind, steam.Description.Radius) = ("Steam", 0.15f);
        var ports = new[] { Machine(-5, 0, East), Machine(5, 0, West), Machine(0, -5, North, kind: "Steam"), Machine(0, 5, South, kind: "Steam") };
        for (var frame = 0; frame < 12; frame++)
        {
            ports[frame % 2 * 2].transform.parent.localPosition += Vector3.up * 1e-3f;
            Frame();
            var (first, second) = (CentreLine(Network.Connections.Single()), CentreLine(steam.Connections.Single()));
            Assert.Greater(first.SelectMany(_ => second, Vector3.Distance).Min(), 0.33, $"frame {frame}");
            Assert.Less(first.Concat(second).Max(point => point.y), 1.5, $"frame {frame}");
        }
        Assert.AreEqual(0.15f, ports[2].Connection.Sample(1).Radius, 1e-5);
    }

    [Test]
    public void MachinesAreNoGroundAndAreNeverSwitchedOff()
    {
        (Network.Description.Routed, MachineLayer) = (false, 0);
        var (from, to, between) = (Machine(0, 0, East), Machine(8, 0, West), Machine(4, 0, North, kind: "Steam"));
        Machine(0, 30, East);
        Machine(8, 30, West);
        Assert.AreEqual((2, 2), Frame(), "the rays that met a machine go on in one further batch");
        Assert.Less(CentreLine(from.Connection).Max(point => point.y), 0.6);
        Assert.AreEqual(0, Engine.Objects.OfType<Collider>().Sum(it => it.Disablings));
    }

    [Test]
    public void WithNoRouteTheOldMeshStaysUntilTheWayIsFree()
    {
        var (from, to, block) = (Machine(0, 0, East), Machine(8, 0, West), Machine(4.7f, 6, North, kind: "Steam"));
        block.transform.parent.localScale = new Vector3(5, 3, 5);
        Frame();
        var before = from.Connection.Mesh.vertices;
        Move(to, 8, 6);
        Frame();
        CollectionAssert.AreEqual(before, from.Connection.Mesh.vertices);
        using (var inspector = new Inspector(Network))
            StringAssert.Contains(from.Connection.Error, inspector.Look().Single(line => line.StartsWith("Error")));
        Assert.AreEqual((0, 0), Frame());
        Remove(block);
        Frame();
        AssertJoins(from, to);
    }

    [Test]
    public void APortWithNoPartnerBranchesOffAPipeAndFollowsIt()
    {
        var tap = Machine(5, 5, South, PortFlow.In);
        Frame();
        var (from, to) = (Machine(0, -30, East, PortFlow.Out), Machine(10, -30, West, PortFlow.In));
        Frame();
        foreach (var z in new[] { 0f, 1 })
        {
            Move(from, 0, z);
            Move(to, 10, z);
            Assert.AreEqual((2, 2), Frame());
            var branch = tap.Connection;
            Assert.AreEqual((from.Connection, (KilnPort)null, tap, (string)null), (branch.Trunk, branch.From, branch.To, branch.Error));
            AssertNear(from.Connection.Sample(branch.TrunkDistance).Position, branch.Sample(0).Position);
            AssertNear(tap.transform.position, branch.Sample(branch.Length).Position);
            AssertNear(Vector3.forward, branch.Sample(0).Direction, 0.05f);
            Assert.AreEqual(5, branch.Sample(0).Position.x, 0.05);
            // Only the sleeve reaches behind the trunk's centre line.
            Assert.Less(branch.Mesh.bounds.min.z, z - 0.1f);
        }
        Move(tap, 6, 5);
        Assert.AreEqual((1, 1), Frame());
        Move(tap, 6, 15);
        Frame();
        Assert.IsNull(tap.Connection);

        Move(tap, 6, 5);
        Frame();
        Remove(to);
        Frame();
        AssertJoins(from, tap);
        CollectionAssert.AreEqual(new[] { "+", "+", "-", "+", "-", "-", "+" }, Events);
    }

    [Test]
    public void TeesOnOnePipeKeepApart()
    {
        var (from, to) = (Machine(0, 0, East, PortFlow.Out), Machine(10, 0, West, PortFlow.In));
        Frame();
        var (left, right) = (Machine(5, 5, South, PortFlow.In), Machine(5, -5, North, PortFlow.In));
        Assert.AreEqual((2, 1), Frame());
        Assert.Greater(Math.Abs(left.Connection.TrunkDistance - right.Connection.TrunkDistance), 0.7);
    }

    [Test]
    public void PipesFollowTheirTerrainAndListedObstacles()
    {
        var (land, rock) = (Add<KilnTerrain>(), Add<SphereCollider>());
        (land.Description.Height, land.Description.CellSize, land.transform.localPosition) = (0, 1, new Vector3(-5, -1, -5));
        land.MarkDirty();
        (Network.Terrain, rock.transform.localPosition) = (land, new Vector3(5, 0, 50));
        Network.Obstacles.Add(rock);
        var (from, to) = (Machine(0, 0, East), Machine(10, 0, West));
        Frame();
        land.transform.localPosition = new Vector3(-5, 0.3f, -5);
        Assert.AreEqual((1, 0), Frame());
        Assert.Greater(CentreLine(from.Connection).Min(point => point.y), 0.39);
        rock.transform.localPosition = new Vector3(5, 0.5f, 0);
        Assert.AreEqual((1, 0), Frame());
        Assert.Greater(CentreLine(from.Connection).Min(point => Vector3.Distance(point, rock.transform.position)), 0.69);
    }

    [Test]
    public void DraggingAndSamplingMakeNoGarbage()
    {
        Engine.IsPlaying = true;
        var (from, to) = (Machine(0, 0, East, PortFlow.Out), Machine(8, 0, West, PortFlow.In));
        var (second, last) = (PortOn(from.transform.parent, West), Machine(-6, 0, East));
        Frame();
        var tap = Machine(4, 5, South, PortFlow.In);
        Frame();
        Assert.AreEqual(3, Network.Connections.Count);
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            Move(from, 0, i % 2);
            Engine.Frame();
            tap.Connection.Sample(i);
        }));
    }

    [Test]
    public void ABadFieldIsLoggedOnceAndAPortThatIsNowhereLetsGo()
    {
        var ports = new[] { Machine(0, 0, East), Machine(6, 0, West), Machine(0, 30, East), Machine(6, 30, West) };
        Network.Description.Sides = 1;
        ExpectLog(LogType.Error, "sides");
        Frame();
        Engine.Inspect(Network, () => (Network.Description.Sides, Network.Range) = (8, float.PositiveInfinity));
        Frame();
        AssertJoins(ports[0], ports[1]);
        Move(ports[1], float.NaN, 0);
        Network.Junctions = false;
        Frame();
        Assert.IsNull(ports[0].Connection);
    }
}
