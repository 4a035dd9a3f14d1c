using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    public abstract partial class KilnBehaviour : BuildJob.IOwner
    {
        /// <summary>Those whose collider's first mesh is on its way, and which a pipe may be meant to lie on.</summary>
        static readonly HashSet<KilnBehaviour> MissingGround = new HashSet<KilnBehaviour>();

        [NonSerialized] BuildJob job;

        // An empty mesh leaves the collider bare. If it came at each frame, a pipe would wait for ever.
        [NonSerialized] bool lastJobWasEmpty;

        /// <summary>The build that is under way in the background, or null.</summary>
        public BuildJob Job => job;

        /// <summary>Whether a pipe should wait: for <paramref name="terrain"/>, or with null for any collider.</summary>
        internal static bool IsGroundOnItsWay(KilnTerrain terrain) =>
            terrain != null ? terrain.Mesh == null && terrain.Job != null : MissingGround.Count > 0;

        // A job is left to finish, or a component that changes at each frame would never show one.
        bool IsWaiting => (job != null && BuildInBackground) || LacksGround;

        /// <summary>Whether something that it may have to lie on is yet to be shown.</summary>
        private protected virtual bool LacksGround => false;

        /// <summary>Copies all that a build needs.</summary>
        private protected abstract Recipe Snapshot();

        void BuildJob.IOwner.OnApplied(BuildJob applied)
        {
            lastJobWasEmpty = applied.Source.TriangleCount == 0;
            if (KeepsSource)
            {
                source?.Dispose();
                source = applied.TakePlan();
            }
            collision.Outdate();
            if (ColliderSeconds > 0) throttle.FallBehind();
            topologyChanged = true;
            Show(applied.Source, applied.Scene);
        }

        Mesh BuildJob.IOwner.MeshForCollider() => collision.For(mesh);

        void BuildJob.IOwner.OnDone(BuildJob done)
        {
            if (done != job) return;
            ForgetJob();
            if (done.HasUpdatedCollider) throttle.CatchUp();
            if (done.Error != null) Fail(done.Error, error);
            else if (!done.IsCanceled) Succeed();
            else if (done.IsInterrupted) isDirty = true;
        }

        void StartJob()
        {
            isDirty = false;
            var recipe = Snapshot();
            recipe.KeepsPlan = KeepsSource;
            if (GenerateLightmapUVs) recipe.Lightmap = Lightmap?.Copy() ?? new UnwrapDesc();
            var shape = MeshDisplay.ColliderOf(this, GenerateCollider);
            if (!throttle.IsDue(ColliderSeconds)) shape = null;
            job = Scheduler.Submit(new BuildJob(recipe, OwnMesh(), shape, this));
            if (NeedsScene || shape == null) return;
            if (!isShown || (shape.sharedMesh == null && !lastJobWasEmpty)) MissingGround.Add(this);
        }

        void CancelJob()
        {
            if (job == null) return;
            Scheduler.Cancel(job.Mesh);
            ForgetJob();
        }

        void ForgetJob()
        {
            job = null;
            MissingGround.Remove(this);
        }
    }
}
