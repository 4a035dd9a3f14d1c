using System;
using Unity.Collections;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Unity's colliders as a pipe's ground. Triggers are ignored. For the main thread.</summary>
    public sealed class PhysicsGround : IGround
    {
        const int RaysPerJob = 64;

        /// <summary>The most ignored surfaces that a ray passes. One that meets more is a miss.</summary>
        const int MostSurfaces = 64;

        /// <summary>How far past an ignored surface a ray starts again, in metres.</summary>
        const float Step = 0.002f;

        readonly SpanList<(int Index, GroundRay Ray)> pending = new();

        /// <summary>Names further colliders that are no ground.</summary>
        internal interface IFilter
        {
            bool Ignores(Collider collider);
        }

        /// <summary>
        /// The layers that are ground. With none, that is the layer "Terrain" if the project has
        /// one, else the default raycast layers.
        /// </summary>
        public LayerMask Layers { get; set; }

        /// <summary>The pipe's own collider, which is no ground.</summary>
        public Collider IgnoredCollider { get; set; }

        /// <summary>
        /// The pipe's own mesh. A collider that holds it is no ground either, but finding one costs
        /// a further batch of rays.
        /// </summary>
        public Mesh IgnoredMesh { get; set; }

        internal IFilter Filter { get; set; }

        /// <inheritdoc/>
        public void Cast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits)
        {
            pending.Clear();
            for (var i = 0; i < rays.Length; i++) pending.Add((i, rays[i]));
            // Nearly every ray would meet the pipe's own collider, which is about to be replaced anyway.
            // Others are passed through, since switching one off would repeat its collision messages.
            var hides = IgnoredCollider != null && IgnoredCollider.enabled;
            try
            {
                if (hides) IgnoredCollider.enabled = false;
                Physics.SyncTransforms();
                var count = rays.Length;
                for (var passed = 0; count > 0 && passed <= MostSurfaces; passed++) count = CastBatch(pending.Span[..count], hits);
            }
            finally
            {
                if (hides) IgnoredCollider.enabled = true;
            }
        }

        /// <summary>Sets everything for one pipe. <paramref name="owner"/> may be null.</summary>
        internal PhysicsGround For(PipeDesc desc, Transform owner, Mesh mesh, IFilter filter)
        {
            Layers = Argument.NotNull(desc, nameof(desc)).GroundLayers;
            (IgnoredMesh, Filter) = (mesh, filter);
            IgnoredCollider = owner != null && owner.TryGetComponent(out MeshCollider own) ? own : null;
            return this;
        }

        /// <summary>Leaves the rays that have to go on at the front of the batch, and gives their count.</summary>
        int CastBatch(Span<(int Index, GroundRay Ray)> batch, Span<GroundHit> hits)
        {
            using var commands = Commands(batch);
            using var results = new NativeArray<RaycastHit>(batch.Length, Allocator.TempJob);
            RaycastCommand.ScheduleBatch(commands, results, RaysPerJob).Complete();
            var (left, judged, isIgnored) = (0, (Collider)null, false);
            for (var i = 0; i < batch.Length; i++)
            {
                var ((index, ray), hit) = (batch[i], results[i]);
                var collider = hit.collider;
                if (collider == null) continue;
                if (collider != judged) (judged, isIgnored) = (collider, Ignores(collider));
                ray.Origin = hit.point + ray.Direction * Step;
                if (isIgnored) batch[left++] = (index, ray);
                else hits[index] = new GroundHit { Point = hit.point, Normal = hit.normal };
            }
            return left;
        }

        bool Ignores(Collider collider) =>
            (IgnoredMesh != null && collider is MeshCollider holder && holder.sharedMesh == IgnoredMesh)
            || (Filter != null && Filter.Ignores(collider));

        NativeArray<RaycastCommand> Commands(ReadOnlySpan<(int Index, GroundRay Ray)> batch)
        {
            var query = new QueryParameters(Mask(), hitTriggers: QueryTriggerInteraction.Ignore);
            var commands = new NativeArray<RaycastCommand>(batch.Length, Allocator.TempJob);
            for (var i = 0; i < batch.Length; i++)
                commands[i] = new RaycastCommand(batch[i].Ray.Origin, batch[i].Ray.Direction, query);
            return commands;
        }

        int Mask()
        {
            if (Layers.value != 0) return Layers.value;
            var terrain = LayerMask.NameToLayer("Terrain");
            return terrain >= 0 ? 1 << terrain : Physics.DefaultRaycastLayers;
        }
    }
}
