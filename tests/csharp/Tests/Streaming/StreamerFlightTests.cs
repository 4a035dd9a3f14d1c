using System;
using System.Linq;
using System.Threading;
using Meshkiln;
using NUnit.Framework;
using StandIn;
using UnityEngine;

/// <summary>
/// Garbage is what a thread allocates outside the stand-in's calls. The main thread is metered
/// over whole frames. A worker is metered from one of its calls into the engine to the next, so its
/// waiting and waking count too.
/// </summary>
public class StreamerFlightTests : StreamerTest
{
    const float Step = 50;

    [ThreadStatic] static long lastReading;
    [ThreadStatic] static object readFor;
    static object kept;

    long mainGarbage, workerGarbage;
    int frame, shifts, unlikeBorders;

    static long Meter() => GC.GetAllocatedBytesForCurrentThread() - Engine.OwnBytes;

    [TestCase(2, 100_000)]
    [TestCase(0, 10_000)]
    public void AFlightHoldsSteadyMemoryAndMakesNoGarbage(int workers, int metres)
    {
        WarmUp(workers);
        var (objects, handles, managed) = (Engine.Objects.ToArray(), Handles(), GC.GetTotalMemory(true));
        var (first, built) = (Streamer.WorldToGrid(Target.position), Probe.Fill.OnWorkers + Probe.Fill.OnMainThread);
        Fly(metres);
        Finish();

        Assert.AreEqual((0L, 0L), (mainGarbage, workerGarbage));
        CollectionAssert.AreEqual(objects, Engine.Objects);
        CollectionAssert.AreEquivalent(handles, Handles());
        Assert.AreEqual(0, Block.Live);
        // The stand-in keeps meshes in managed memory, and the pool's mix of levels varies.
        Assert.Less(GC.GetTotalMemory(true) - managed, 300_000);

        var last = Streamer.WorldToGrid(Target.position);
        Assert.Greater((last.Row - first.Row) * Streamer.Description.CellSize, 0.7 * metres);
        Assert.Greater((workers > 0 ? Probe.Fill.OnWorkers : Probe.Fill.OnMainThread) - built, metres / 20);
        Assert.Greater(shifts, metres / 2000);
        Assert.Greater(unlikeBorders, 100);
        Assert.IsTrue(Engine.Objects.OfType<MeshCollider>().All(it => it.OwnCookings == 0));
    }

    [Test]
    public void TheMetersSeeGarbageOnEitherThread()
    {
        WarmUp(workers: 2);
        Streamer.OriginShifted += _ => kept = new object();
        Probe.Bake.Passing += () => kept = new object();
        Fly(1500);
        Assert.IsTrue(mainGarbage > 0 && workerGarbage > 0 && kept != null);
    }

    void WarmUp(int workers)
    {
        BuildQueue.WorkerCount = workers;
        Start(it => (it.ShiftDistance, it.Description.OriginColumn, it.Description.OriginRow) = (1000, 1_000_000_000, -1_000_003_000));
        Streamer.OriginShifted += _ => shifts++;
        Fly(3000);
        Finish();
        Probe.Fill.Passing = Probe.Bake.Passing = () =>
        {
            if (Engine.IsMainThread) return;
            var reading = Meter();
            if (readFor == this) Interlocked.Add(ref workerGarbage, reading - lastReading);
            (lastReading, readFor) = (reading, this);
        };
        mainGarbage = 0;
    }

    /// <summary>Weaves along +Z.</summary>
    void Fly(int metres)
    {
        for (var flown = 0f; flown < metres; flown += Step, frame++)
        {
            var heading = Mathf.Sin(frame / 40f);
            Target.position += new Vector3(Mathf.Sin(heading), 0, Mathf.Cos(heading)) * Step;
            var before = Meter();
            Engine.Frame();
            mainGarbage += Meter() - before;
            JoinWorkers();
            Assert.Less(Target.position.magnitude, 1100);
            if (frame % 400 >= 20) continue;
            unlikeBorders += AssertNoCracks();
            AssertSolidUnderfoot();
        }
    }
}
