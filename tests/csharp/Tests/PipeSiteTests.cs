using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>A Kiln Pipe among waypoints, obstacles and the objects at its ends. It runs 10 m along X.</summary>
public class PipeSiteTests : EngineTest
{
    KilnPipe pipe;

    [SetUp]
    public void AddPipe() => pipe = Straight();

    KilnPipe Straight()
    {
        var added = Add<KilnPipe>();
        added.Description = new PipeDesc { End = new Vector3(10, 0.5f, 0), Style = PipeStyle.Rigid, Grounded = false, Routed = true };
        return added;
    }

    static Vector3[] CentreLine(KilnPipe of) => Enumerable.Range(0, 201).Select(i => of.Sample(of.Length * i / 200).Position).ToArray();

    static float Gap(KilnPipe of, Vector3 point) => CentreLine(of).Min(it => Vector3.Distance(it, point));

    [Test]
    public void AKilnPortFacesOutOfItsMachineAtEitherEnd()
    {
        pipe.EndPort = Add<KilnPort>().transform;
        (pipe.EndPort.localPosition, pipe.EndPort.localRotation) = (new Vector3(10, 0.5f, 0), Quaternion.Euler(0, -90, 0));
        Engine.Frame();
        AssertNear(Vector3.right, pipe.Sample(pipe.Length).Direction, 1e-4f);
        Assert.AreEqual(10, pipe.Length, 1e-3);
    }

    [TestCase(false)]
    [TestCase(true)]
    public void AComponentBuildsWhatItsDescriptionSays(bool inBackground)
    {
        var looped = new PipeDesc { Closed = true, Grounded = false, Waypoints = { new Vector3(3, 1, 0), new Vector3(2, 1, 4) } };
        var teed = new PipeDesc { Style = PipeStyle.Rigid, Grounded = false, EndLead = 0.9f, TeeAxis = Vector3.up, TeeRadius = 0.2f, Sides = 7 };
        foreach (var desc in new[] { looped, teed })
        {
            var shown = Add<KilnPipe>();
            (shown.Description, shown.BuildInBackground) = (desc, inBackground);
            Engine.Frame();
            BuildQueue.Flush();
            CollectionAssert.AreEqual(Keep(Kiln.Pipe(desc)).vertices, shown.Mesh.vertices);
        }
    }

    [TestCase(false)]
    [TestCase(true)]
    public void ItIsSampledInTheWorld(bool inBackground)
    {
        Assert.AreEqual(0, pipe.Length);
        (pipe.transform.localPosition, pipe.transform.localRotation) = (new Vector3(1, 2, 3), Quaternion.Euler(0, -90, 0));
        (pipe.transform.localScale, pipe.BuildInBackground) = (Vector3.one * 2, inBackground);
        Assert.IsTrue(SpinWait.SpinUntil(() =>
        {
            Session.Tick();
            return pipe.Mesh != null;
        }, TimeSpan.FromMinutes(1)));
        Assert.AreEqual(20, pipe.Length, 1e-3);
        AssertNear(new Vector3(1, 3, 10), pipe.Sample(7).Position, 1e-3f);
        AssertNear(Vector3.forward, pipe.Sample(7).Direction);
        Assert.AreEqual(0, AllocationTests.Garbage(i => pipe.Sample(pipe.Length / (i + 1))));
    }

    [Test]
    public void AWaypointIsInTheObjectsFrameAndHasAHandle()
    {
        (pipe.Description.Style, pipe.Description.Routed) = (PipeStyle.Hose, false);
        pipe.Description.Waypoints.Add(new Vector3(5, 0.5f, 3));
        pipe.transform.localPosition = new Vector3(0, 0, 100);
        Engine.Frame();
        Assert.Less(Gap(pipe, new Vector3(5, 0.5f, 103)), 0.1);
        using var inspector = new Inspector(pipe);
        inspector.Drag(new Vector3(5, 0.5f, 103), new Vector3(5, 0.5f, 98));
        Session.Tick();
        Assert.Less(Gap(pipe, new Vector3(5, 0.5f, 98)), 0.1);
        UnityEditor.Undo.PerformUndo();
        AssertNear(new Vector3(5, 0.5f, 3), pipe.Description.Waypoints.Single());
    }

    [TestCase(typeof(BoxCollider))]
    [TestCase(typeof(SphereCollider))]
    [TestCase(typeof(CapsuleCollider))]
    [TestCase(typeof(MeshCollider))]
    public void ItGivesWayToAColliderThatComesAndGoes(Type type)
    {
        var rock = (Collider)Keep(new GameObject()).AddComponent(type);
        if (rock is MeshCollider shape) shape.sharedMesh = Keep(Kiln.Voxels(new[,,] { { { 1 } } }));
        (rock.transform.localPosition, rock.transform.localScale) = (new Vector3(5, 0.5f, 20), Vector3.one * 2);
        pipe.Obstacles.AddRange(new[] { null, rock });
        Engine.Frame();
        Assert.AreEqual(10, pipe.Length, 1e-3);
        rock.transform.localPosition = new Vector3(5, 0.5f, 0);
        Engine.Frame();
        Assert.That(Gap(pipe, rock.transform.position), Is.InRange(1.19f, 2.2f));
        Assert.AreEqual(0, AllocationTests.Garbage(i =>
        {
            rock.transform.localPosition = new Vector3(5 + i % 2, 0.5f, 0);
            Engine.Frame();
        }));
        rock.enabled = false;
        Engine.Frame();
        Assert.AreEqual(10, pipe.Length, 1e-3);
    }

    [Test]
    public void TwoPipesThatListEachOtherPartAndComeToRest()
    {
        var other = Straight();
        (other.transform.localPosition, other.transform.localRotation) = (new Vector3(5, 0, -5), Quaternion.Euler(0, -90, 0));
        pipe.AvoidedPipes.AddRange(new[] { other, pipe });
        other.AvoidedPipes.Add(pipe);
        for (var tick = 0; tick < 3; tick++) Session.Tick();
        Assert.Greater(CentreLine(pipe).Min(point => Gap(other, point)), 0.29);
        var builds = Probe.Apply.OnMainThread;
        Engine.Frame();
        Assert.AreEqual(builds, Probe.Apply.OnMainThread);
        pipe.transform.localPosition = Vector3.up * 5;
        Engine.Frame();
        Assert.AreEqual(10, other.Length, 1e-3);
    }

    [Test]
    public void WithNoRouteTheOldMeshStaysAndTheInspectorSaysWhy()
    {
        Engine.Frame();
        var (before, rock) = (pipe.Mesh.vertices, Add<BoxCollider>());
        (rock.center, rock.size) = (new Vector3(6.75f, 0, 0), Vector3.one * 6);
        pipe.Obstacles.Add(rock);
        ExpectLog(LogType.Error, "(?i)route");
        Engine.Frame();
        CollectionAssert.AreEqual(before, pipe.Mesh.vertices);
        Assert.AreEqual(10, pipe.Length, 1e-3);
        using var inspector = new Inspector(pipe);
        CollectionAssert.Contains(inspector.Look(), $"Error: {pipe.Error}");
    }

    [TestCase(false)]
    [TestCase(true)]
    public void ItsEndsAreNoGroundButTheirParentIs(bool holdsBoth)
    {
        var floor = Floor(0).transform;
        Transform PortOnAMachine(float x, Transform parent)
        {
            var (body, port) = (Add<BoxCollider>(), new GameObject().transform);
            body.size = new Vector3(5, 2, 2);
            body.transform.SetParent(parent, false);
            body.transform.position = new Vector3(x, 1, 0);
            port.SetParent(body.transform, false);
            (port.localPosition, port.localRotation) = (Vector3.down / 2, Quaternion.Euler(0, 90, 0));
            return port;
        }
        (pipe.StartPort, pipe.EndPort) = (PortOnAMachine(0, floor), PortOnAMachine(10, holdsBoth ? floor : null));
        pipe.Description = new PipeDesc();
        Engine.Frame();
        Assert.Less(CentreLine(pipe).Max(point => point.y), 0.55);
        Assert.AreEqual(0.1, pipe.Sample(5).Position.y, 0.01);
        Assert.AreEqual(0, Engine.Objects.OfType<Collider>().Sum(it => it.Disablings));

        // A bare port on the ground.
        pipe.StartPort.SetParent(floor, false);
        pipe.StartPort.position = new Vector3(3, 0.5f, 0);
        Engine.Frame();
        Assert.AreEqual(0.1, pipe.Sample(3.5f).Position.y, 0.01);
    }

    [TestCase("Description.Routed", false, "Obstacles")]
    [TestCase("Description.Closed", true, "Description.End")]
    [TestCase("Description.Grounded", false, "Description.MaxClimb")]
    [TestCase("Description.Style", PipeStyle.Rigid, "Description.Segments")]
    [TestCase("Description.Flanges", false, "Description.FlangeSpacing")]
    public void AFieldThatDoesNotApplyIsHidden(string field, object value, string hidden)
    {
        pipe.Description = new PipeDesc { Routed = true, Flanges = true };
        using var inspector = new Inspector(pipe);
        CollectionAssert.Contains(inspector.Look(), hidden);
        inspector.Set(field, value);
        CollectionAssert.DoesNotContain(inspector.Look(), hidden);
    }
}
