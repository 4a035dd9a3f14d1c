using System;
using System.Collections.Generic;
using System.Linq;
using Meshkiln;
using Meshkiln.Tests;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>A network on a floor at height 0. Its machines are 1 m cubes, with a port in the middle of one side.</summary>
public abstract class NetworkTest : EngineTest
{
    protected const float East = 90, West = -90, North = 0, South = 180;

    protected readonly List<string> Events = new List<string>();
    protected KilnPipeNetwork Network;

    /// <summary>At first it is Ignore Raycast, so that no ray is cast twice.</summary>
    protected int MachineLayer = 2;

    [SetUp]
    public virtual void SetUpScene()
    {
        var floor = Add<BoxCollider>();
        (floor.center, floor.size) = (Vector3.down / 2, new Vector3(400, 1, 400));
        Network = Add<KilnPipeNetwork>();
        Events.Clear();
        Network.Connected += _ => Events.Add("+");
        Network.Disconnected += _ => Events.Add("-");
    }

    protected KilnPort Machine(float x, float z, float heading, PortFlow flow = PortFlow.Either, string kind = "")
    {
        var body = Add<BoxCollider>().transform;
        (body.localPosition, body.localRotation) = (new Vector3(x, 0.5f, z), Quaternion.Euler(0, heading, 0));
        body.gameObject.layer = MachineLayer;
        var port = PortOn(body, North);
        (port.Flow, port.Kind) = (flow, kind);
        return port;
    }

    protected static KilnPort PortOn(Transform body, float heading)
    {
        var (port, turn) = (new GameObject("Port"), Quaternion.Euler(0, heading, 0));
        port.transform.SetParent(body, false);
        (port.transform.localPosition, port.transform.localRotation) = (turn * Vector3.forward / 2, turn);
        return port.AddComponent<KilnPort>();
    }

    protected static void Move(KilnPort port, float x, float z) => port.transform.parent.localPosition = new Vector3(x, 0.5f, z);

    protected static void Remove(KilnPort port) => UnityEngine.Object.DestroyImmediate(port.transform.parent.gameObject);

    /// <summary>Runs a frame, and gives the meshes that it filled and the batches of rays that it cast.</summary>
    protected static (int Builds, int Batches) Frame()
    {
        var (builds, batches) = (Probe.Apply.OnMainThread, Physics.Batches);
        Engine.Frame();
        return (Probe.Apply.OnMainThread - builds, Physics.Batches - batches);
    }

    protected static Vector3[] CentreLine(PipeConnection pipe) =>
        Enumerable.Range(0, 201).Select(i => pipe.Sample(pipe.Length * i / 200).Position).ToArray();

    /// <summary>From the nearest point to an upright cube, as seen from above.</summary>
    internal static float GapToCube(IEnumerable<Vector3> points, Vector3 centre, float side) => points.Min(point => new Vector3(
        Math.Max(Math.Abs(point.x - centre.x) - side / 2, 0), 0, Math.Max(Math.Abs(point.z - centre.z) - side / 2, 0)).magnitude);

    protected static void AssertJoins(KilnPort from, KilnPort to)
    {
        var pipe = from.Connection;
        Assert.IsNotNull(pipe);
        Assert.AreSame(pipe, to.Connection);
        Assert.AreEqual((from, to, (string)null), (pipe.From, pipe.To, pipe.Error));
        AssertNear(from.transform.position, pipe.Sample(0).Position);
        AssertNear(from.transform.forward, pipe.Sample(0).Direction, 1e-3f);
        AssertNear(to.transform.position, pipe.Sample(pipe.Length).Position);
        AssertNear(-to.transform.forward, pipe.Sample(pipe.Length).Direction, 1e-3f);
    }
}
