using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>A streamer with small chunks, and ways to look at what it shows.</summary>
public abstract class StreamerTest : QueueTest
{
    /// <summary>A chunk's side in metres.</summary>
    protected const int Side = 128;

    protected KilnTerrainStreamer Streamer;
    protected Transform Target;

    protected static MeshFilter[] Shown => Engine.Objects.OfType<MeshFilter>().Where(it => it.gameObject.activeInHierarchy).ToArray();

    protected void Start(Action<KilnTerrainStreamer> edit = null, bool play = true)
    {
        Engine.IsPlaying = play;
        var camera = Add<Camera>();
        (camera.gameObject.tag, Target) = ("MainCamera", camera.transform);
        Target.position = new Vector3(40, 200, 70);
        var host = Keep(new GameObject("Land"));
        host.SetActive(false);
        Streamer = host.AddComponent<KilnTerrainStreamer>();
        (Streamer.Description.Rows, Streamer.Description.Columns, Streamer.Description.CellSize) = (8, 8, Side / 8);
        (Streamer.ViewDistance, Streamer.DetailDistance, Streamer.ColliderDistance) = (300, 100, 60);
        Streamer.Description.Octaves = 2;
        edit?.Invoke(Streamer);
        host.SetActive(true);
    }

    protected void Finish()
    {
        for (var tick = 0; tick < 3 || Streamer.PendingCount > 0; tick++)
        {
            Assert.Less(tick, 500, "It never settles.");
            Tick();
        }
    }

    /// <summary>From the target to the nearest point of the chunk with this corner, seen from above.</summary>
    protected float DistanceTo(Vector3 corner)
    {
        var offset = Vector3.Min(Vector3.Max(Target.position, corner), corner + Vector3.one * Side) - Target.position;
        return new Vector3(offset.x, 0, offset.z).magnitude;
    }

    /// <summary>Physics finds ground under the target, at the height that the streamer gives.</summary>
    protected void AssertSolidUnderfoot()
    {
        Assert.IsTrue(Physics.Raycast(Target.position + Vector3.up * 1000, Vector3.down, out var hit), "There is no ground.");
        Assert.AreEqual(hit.point.y, Streamer.HeightAt(Target.position), 0.01);
    }

    /// <summary>
    /// Two chunks that touch have the same triangle edges along their border, to the bit. Gives the
    /// number of borders at which the two differ in detail.
    /// </summary>
    protected static int AssertNoCracks()
    {
        var chunks = Shown.ToDictionary(it => it.transform.position, it => (it.sharedMesh.vertices, it.sharedMesh.triangles));
        HashSet<(Vector3, Vector3)> EdgesOn(Vector3 corner, Vector3 axis, float place)
        {
            var (points, triangles) = chunks[corner];
            var edges = new HashSet<(Vector3, Vector3)>();
            for (var i = 0; i < triangles.Length; i++)
            {
                var (from, to) = (points[triangles[i]], points[triangles[i % 3 == 2 ? i - 2 : i + 1]]);
                if (Vector3.Dot(from, axis) != place || Vector3.Dot(to, axis) != place) continue;
                edges.Add(place == 0 ? (from + corner, to + corner) : (to + corner, from + corner));
            }
            return edges;
        }
        var unlike = 0;
        foreach (var corner in chunks.Keys)
        {
            foreach (var axis in new[] { Vector3.right, Vector3.forward }.Where(it => chunks.ContainsKey(corner + it * Side)))
            {
                var edges = EdgesOn(corner, axis, Side);
                Assert.IsTrue(edges.Count > 0 && edges.SetEquals(EdgesOn(corner + axis * Side, axis, 0)), "There is a crack.");
                if (chunks[corner].triangles.Length != chunks[corner + axis * Side].triangles.Length) unlike++;
            }
        }
        return unlike;
    }

    /// <summary>The native handles that can be reached from the streamer's fields.</summary>
    protected SafeHandle[] Handles()
    {
        var seen = new HashSet<object>();
        void Visit(object item)
        {
            if (item == null || !seen.Add(item) || item is SafeHandle) return;
            if (item is IList list) foreach (var element in list) Visit(element);
            else if (item.GetType().Assembly == typeof(Kiln).Assembly)
                foreach (var field in item.GetType().GetFields(Duplicate.Declared).Where(it => !it.FieldType.IsValueType))
                    Visit(field.GetValue(item));
        }
        Visit(Streamer);
        return seen.OfType<SafeHandle>().ToArray();
    }

    protected static void AssertNothingIsLeft(SafeHandle[] handles)
    {
        Assert.IsTrue(handles.Length > 0 && handles.All(it => it.IsClosed));
        Assert.AreEqual((0, 0, 0), (Engine.Count<Mesh>(), Engine.Count<MeshFilter>(), Block.Live));
        Assert.IsFalse(Engine.Objects.Any(it => it.name == "Meshkiln chunks"));
    }
}
