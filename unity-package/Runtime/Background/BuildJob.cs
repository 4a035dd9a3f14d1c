using System;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>One build in the <see cref="BuildQueue"/>. For the main thread.</summary>
    public sealed class BuildJob
    {
        // How Progress is shared out.
        const float Loaded = 0.4f, Built = 0.5f, Unwrapped = 0.85f, Filled = 0.9f;

        readonly Recipe recipe;
        readonly MeshCollider collider;
        readonly IOwner owner;

        /// <summary>What the owner may keep: <see cref="Source"/>, or a second build that is not unwrapped.</summary>
        readonly KilnMesh plan;

        readonly CancellationTokenSource stop = new CancellationTokenSource();

        // Continuations run in place, since the web has no thread pool to send them to.
        readonly TaskCompletionSource<Mesh> completion = new TaskCompletionSource<Mesh>();

        /// <summary>Held by the worker for the length of each step.</summary>
        readonly object gate = new object();

        volatile float progress;
        volatile Exception failure;
        bool isAwaited, isPlanTaken;

        /// <summary>Whether a worker may be reading what the caller owns: cells, or the mesh.</summary>
        volatile bool isBorrowing;

        internal BuildJob(Recipe recipe, Mesh mesh, MeshCollider collider, IOwner owner)
        {
            (this.recipe, Mesh, this.collider, this.owner) = (recipe, mesh, collider, owner);
            isBorrowing = recipe.Borrows;
            Source = new KilnMesh();
            Scene = recipe.Load == null ? null : new KilnScene();
            Scene?.SetOptions(Reporting(0, Loaded));
            Source.SetOptions(Reporting(Scene == null ? 0 : Loaded, Built));
            plan = recipe.KeepsPlan && recipe.Lightmap != null ? new KilnMesh() : Source;
            if (plan != Source) plan.SetOptions(Reporting(0, Built));
        }

        /// <summary>A component, which takes over the materials and the Console from its job.</summary>
        internal interface IOwner
        {
            /// <summary>The mesh has just changed. This must not call users' code.</summary>
            void OnApplied(BuildJob job);

            /// <summary>What the collider is to get, once the mesh has changed.</summary>
            Mesh MeshForCollider();

            void OnDone(BuildJob job);
        }

        /// <summary>The mesh that it refills.</summary>
        public Mesh Mesh { get; }

        /// <summary>From 0 to 1. It never falls, and is 1 only after success.</summary>
        public float Progress => progress;

        /// <summary>Whether it has succeeded, failed or been cancelled.</summary>
        public bool IsDone { get; private set; }

        /// <summary>Whether it was cancelled, gave way to a newer build, or lost its mesh.</summary>
        public bool IsCanceled { get; private set; }

        /// <summary>Why it failed, or null. The mesh then stays as it was.</summary>
        public Exception Error { get; private set; }

        /// <summary>
        /// Ends on the main thread, so await it and never block on it. A failure goes to the
        /// Console unless this has been read.
        /// </summary>
        public Task<Mesh> Task
        {
            get
            {
                isAwaited = true;
                return completion.Task;
            }
        }

        /// <summary>Whether the queue itself cancelled it, as on entering Play mode.</summary>
        internal bool IsInterrupted { get; set; }

        /// <summary>Whether it succeeded, and had a collider to give the mesh to.</summary>
        internal bool HasUpdatedCollider => IsDone && !IsCanceled && Error == null && collider != null;

        internal KilnMesh Source { get; }

        /// <summary>The file that <see cref="Source"/> was flattened from, or null.</summary>
        internal KilnScene Scene { get; }

        /// <summary>Only a component has a list of materials to match several submeshes.</summary>
        bool JoinsSubmeshes => owner == null;

        /// <summary>
        /// Stops it, unless it is done. After this no worker reads its cells or its mesh. The mesh
        /// stays as it is, which is the new one if only the collider was left to do.
        /// </summary>
        public void Cancel()
        {
            Scheduler.RequireMainThread();
            if (Abandon()) Announce();
        }

        /// <summary>Lets the owner keep the generator's plan, once it has been applied.</summary>
        internal KilnMesh TakePlan()
        {
            plan.SetOptions(new KilnOptions());
            isPlanTaken = true;
            return plan;
        }

        /// <summary>Cancels without running users' code. If it gives true, <see cref="Announce"/> is due.</summary>
        internal bool Abandon()
        {
            if (IsDone) return false;
            IsCanceled = true;
            stop.Cancel();
            if (isBorrowing) lock (gate) isBorrowing = false;
            Retire();
            return true;
        }

        internal void Announce()
        {
            owner?.OnDone(this);
            if (IsCanceled) completion.SetCanceled();
            else if (Error == null) completion.SetResult(Mesh);
            else
            {
                if (owner == null && !isAwaited) Debug.LogException(Error, Mesh);
                completion.SetException(Error);
            }
        }

        /// <summary>A worker's first step.</summary>
        internal void Build() => Work(Built, () =>
        {
            recipe.Run(Source, Scene);
            if (plan != Source) recipe.Run(plan, Scene);
            isBorrowing = false;
            if (recipe.Lightmap == null) return;
            Source.SetOptions(Reporting(Built, Unwrapped));
            Source.Unwrap(recipe.Lightmap);
        });

        /// <summary>A worker's second step.</summary>
        internal void Fill(Mesh.MeshData data) => Work(Filled, () => Source.WriteTo(data, JoinsSubmeshes));

        /// <summary>Whether its result should go on to the mesh. If not, the job is wound up.</summary>
        internal bool Proceeds()
        {
            if (IsDone) return false;
            if (Mesh == null)
            {
                if (Abandon()) Workers.Post(Announce);
                return false;
            }
            if (!Mesh.isReadable) failure ??= new InvalidOperationException("The mesh is not readable.");
            if (failure != null) Workers.Post(Finish);
            return failure == null;
        }

        /// <summary>Goes on from a mesh that has just been given its data.</summary>
        internal void Land()
        {
            Scheduler.MarkApplied(this);
            try
            {
                Source.FinishApplying(Mesh);
                if (owner != null) owner.OnApplied(this);
                else if (Scene != null) WarningLog.Report(Scene, Mesh);
                else new WarningLog().Report(Source, Mesh);
            }
            catch (Exception exception)
            {
                failure = exception;
            }
            if (collider != null && Source.TriangleCount > 0)
            {
                var solid = owner == null ? Mesh : owner.MeshForCollider();
                var cooking = new Colliders.Cooking(collider, solid);
                isBorrowing = true;
                Workers.Run(() => Work(Filled, cooking.Run), () => GiveToCollider(solid), isUrgent: true);
            }
            else
            {
                if (collider != null) collider.sharedMesh = null;
                Workers.Post(Finish);
            }
        }

        void GiveToCollider(Mesh solid)
        {
            if (!IsDone && collider != null) Colliders.Assign(collider, solid);
            Finish();
        }

        void Finish()
        {
            if (IsDone) return;
            Error = failure;
            if (Error == null) progress = 1;
            Retire();
            Announce();
        }

        // A handle outlives this for as long as a worker's native call holds it.
        void Retire()
        {
            IsDone = true;
            Scheduler.Remove(this);
            if (!isPlanTaken) plan.Dispose();
            if (plan != Source) Source.Dispose();
            Scene?.Dispose();
        }

        void Work(float progressAfter, Action step)
        {
            lock (gate)
            {
                if (stop.IsCancellationRequested) return;
                try
                {
                    step();
                    Advance(progressAfter);
                }
                catch (Exception exception)
                {
                    failure = exception;
                }
            }
        }

        KilnOptions Reporting(float from, float to) => new KilnOptions
        {
            Progress = share => Advance(from + (to - from) * share),
            Cancellation = stop.Token,
        };

        void Advance(float share) => progress = Math.Max(progress, share);
    }
}
