using System;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh : IGround
    {
        /// <summary>
        /// For each point, the terrain straight below or above it, and the upward normal of the
        /// triangle there. A point off the terrain gets a miss. Many threads may ask at once.
        /// </summary>
        /// <param name="points">Their heights do not matter.</param>
        /// <param name="hits">At least as long as <paramref name="points"/>.</param>
        /// <param name="localToWorld">
        /// The placement of the object that shows the mesh. Points and hits are then in the world.
        /// </param>
        public void SampleTerrain(ReadOnlySpan<Vector3> points, Span<GroundHit> hits, Matrix4x4? localToWorld = null)
        {
            RequireRoom(hits, points.Length);
            using var mesh = Lease();
            var placement = localToWorld.GetValueOrDefault().ToNative();
            mk_error error;
            fixed (Vector3* questions = points)
            fixed (GroundHit* answers = hits)
            {
                var status = mk_terrain_sample(
                    mesh.Pointer, localToWorld.HasValue ? &placement : null,
                    (mk_vec3*)questions, (mk_hit*)answers, (nuint)points.Length, &error);
                Status.Check(status, &error);
            }
        }

        /// <summary>
        /// As <see cref="SampleTerrain"/>, for the nearest hit of each ray, from above or below.
        /// A direction may have any length.
        /// </summary>
        public void RaycastTerrain(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits, Matrix4x4? localToWorld = null)
        {
            RequireRoom(hits, rays.Length);
            using var mesh = Lease();
            var placement = localToWorld.GetValueOrDefault().ToNative();
            mk_error error;
            fixed (GroundRay* questions = rays)
            fixed (GroundHit* answers = hits)
            {
                var status = mk_terrain_raycast(
                    mesh.Pointer, localToWorld.HasValue ? &placement : null,
                    (mk_ray*)questions, (mk_hit*)answers, (nuint)rays.Length, &error);
                Status.Check(status, &error);
            }
        }

        void IGround.Cast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits) => SampleUnder(rays, hits, null);

        /// <summary>Answers a pipe's rays. A hill above one is a hit too, so that the pipe can warn of it.</summary>
        internal void SampleUnder(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits, Matrix4x4? localToWorld)
        {
            RequireRoom(hits, rays.Length);
            Span<Vector3> points = stackalloc Vector3[128];
            for (var first = 0; first < rays.Length; first += points.Length)
            {
                var count = Math.Min(points.Length, rays.Length - first);
                for (var i = 0; i < count; i++) points[i] = rays[first + i].Origin;
                SampleTerrain(points.Slice(0, count), hits.Slice(first), localToWorld);
            }
        }

        internal static void RequireRoom(Span<GroundHit> hits, int count) => Argument.RequireRoom(hits.Length, count, "terrain: hits");
    }
}
