using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Moves jobs along, on the main thread. A worker builds a job; those that are built are
    /// grouped in a <see cref="MeshBatch"/>, which a worker fills and the main thread applies; a
    /// worker then cooks the collider. Users' code runs only between steps, so it may call back in.
    /// </summary>
    static class Scheduler
    {
        /// <summary>Bounds the native memory of results that wait for their frame.</summary>
        const int MostUnderWay = 64;

        static readonly Queue<BuildJob> Waiting = new Queue<BuildJob>();
        static readonly HashSet<BuildJob> UnderWay = new HashSet<BuildJob>();
        static readonly Queue<BuildJob> Built = new Queue<BuildJob>();

        /// <summary>A mesh has at most one job that is yet to change it, and one that has.</summary>
        static readonly Dictionary<Mesh, BuildJob> Unapplied = new(), Applied = new();

        public static int PendingCount => Unapplied.Count + Applied.Count;

        /// <summary>Unity refuses this read on any other thread, and says why.</summary>
        public static void RequireMainThread() => _ = Application.isPlaying;

        public static BuildJob Submit(BuildJob job)
        {
            BuildPump.Require();
            if (Unapplied.TryGetValue(job.Mesh, out var older)) Drop(older);
            Unapplied.Add(job.Mesh, job);
            Waiting.Enqueue(job);
            StartWaiting();
            return job;
        }

        /// <summary>Runs no users' code: the jobs' tasks end in a later step.</summary>
        public static void Cancel(Mesh mesh)
        {
            if (Unapplied.TryGetValue(mesh, out var job)) Drop(job);
            if (Applied.TryGetValue(mesh, out job)) Drop(job);
        }

        public static void MarkApplied(BuildJob job)
        {
            Unapplied.Remove(job.Mesh);
            Applied.Add(job.Mesh, job);
        }

        public static void Remove(BuildJob job)
        {
            UnderWay.Remove(job);
            var isApplied = Applied.TryGetValue(job.Mesh, out var applied) && applied == job;
            (isApplied ? Applied : Unapplied).Remove(job.Mesh);
        }

        /// <summary>One frame's share. Gives whether there was anything to do.</summary>
        public static bool Update()
        {
            var deadline = Time.realtimeSinceStartupAsDouble + BuildQueue.BudgetMilliseconds / 1000.0;
            if (!Step()) return false;
            while (Time.realtimeSinceStartupAsDouble < deadline && Step()) { }
            Dispatch();
            return true;
        }

        public static void Flush()
        {
            RequireMainThread();
            while (true)
            {
                if (Step()) continue;
                if (PendingCount == 0) return;
                Workers.WaitForStep();
            }
        }

        /// <summary>Cancels every job, and leaves no worker running and no mesh data allocated.</summary>
        public static void Stop()
        {
            do
            {
                foreach (var job in Unapplied.Values.Concat(Applied.Values).ToList())
                {
                    job.IsInterrupted = true;
                    Drop(job);
                }
                Workers.Join();
            }
            while (Workers.Step());
            Workers.Dismiss();
            Waiting.Clear();
            Built.Clear();
        }

        static void Drop(BuildJob job)
        {
            if (job.Abandon()) Workers.Post(job.Announce);
        }

        static bool Step() => Workers.Step() || Dispatch();

        /// <summary>Gives the workers what is ready for them, and gives whether anything moved.</summary>
        static bool Dispatch()
        {
            var before = Waiting.Count + Built.Count;
            MeshBatch batch = null;
            for (var left = Built.Count; left > 0; left--)
            {
                var job = Built.Dequeue();
                if (!job.Proceeds()) continue;
                // A worker may still be cooking what the mesh holds now.
                if (Applied.ContainsKey(job.Mesh)) Built.Enqueue(job);
                else if (batch == null || !batch.TryAdd(job))
                {
                    batch?.Start();
                    batch = new MeshBatch(job);
                }
            }
            batch?.Start();
            StartWaiting();
            return Waiting.Count + Built.Count != before;
        }

        static void StartWaiting()
        {
            while (UnderWay.Count < MostUnderWay && Waiting.Count > 0) Start(Waiting.Dequeue());
        }

        static void Start(BuildJob job)
        {
            if (job.IsDone) return;
            UnderWay.Add(job);
            Workers.Run(job.Build, () => Built.Enqueue(job), isUrgent: false);
        }
    }
}
