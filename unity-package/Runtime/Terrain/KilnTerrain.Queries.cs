using System;
using UnityEngine;

namespace Meshkiln
{
    // Queries are in world space, and answer for the mesh that is shown. Without one, all miss.
    public sealed partial class KilnTerrain : IGround
    {
        private protected override bool KeepsSource => true;

        /// <summary>The world Y of the ground below or above a point, or NaN where there is none.</summary>
        public float HeightAt(Vector3 worldPoint)
        {
            var hit = Sample(worldPoint);
            return hit.IsHit ? hit.Point.y : float.NaN;
        }

        /// <summary>The normal of the triangle below or above a point, or zero where there is none.</summary>
        public Vector3 NormalAt(Vector3 worldPoint) => Sample(worldPoint).Normal;

        /// <summary>Finds where a ray in world space first meets the ground, from above or below.</summary>
        public bool Raycast(Ray ray, out GroundHit hit, float maxDistance = float.PositiveInfinity)
        {
            Span<GroundRay> rays = stackalloc[] { new GroundRay { Origin = ray.origin, Direction = ray.direction } };
            Span<GroundHit> hits = stackalloc GroundHit[1];
            Raycast(rays, hits);
            hit = Vector3.Distance(ray.origin, hits[0].Point) <= maxDistance ? hits[0] : default;
            return hit.IsHit;
        }

        /// <summary><see cref="KilnMesh.SampleTerrain"/>, in world space.</summary>
        public void Sample(ReadOnlySpan<Vector3> worldPoints, Span<GroundHit> hits)
        {
            if (ShownSource == null) Miss(hits, worldPoints.Length);
            else ShownSource.SampleTerrain(worldPoints, hits, transform.localToWorldMatrix);
        }

        /// <summary><see cref="KilnMesh.RaycastTerrain"/>, in world space.</summary>
        public void Raycast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits)
        {
            if (ShownSource == null) Miss(hits, rays.Length);
            else ShownSource.RaycastTerrain(rays, hits, transform.localToWorldMatrix);
        }

        void IGround.Cast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits) =>
            ShownSource?.SampleUnder(rays, hits, transform.localToWorldMatrix);

        GroundHit Sample(Vector3 worldPoint)
        {
            Span<Vector3> points = stackalloc[] { worldPoint };
            Span<GroundHit> hits = stackalloc GroundHit[1];
            Sample(points, hits);
            return hits[0];
        }

        static void Miss(Span<GroundHit> hits, int count)
        {
            KilnMesh.RequireRoom(hits, count);
            hits.Slice(0, count).Clear();
        }
    }
}
