using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Obstacles in world space, each with an area that holds it.</summary>
    sealed class ObstacleList
    {
        readonly SpanList<PipeObstacle> shapes = new SpanList<PipeObstacle>();
        readonly SpanList<Area> areas = new SpanList<Area>();

        public ReadOnlySpan<PipeObstacle> Shapes => shapes.Span;

        /// <summary>Holds them all. It means nothing while there is none.</summary>
        public Area Area { get; private set; }

        public void Clear()
        {
            shapes.Clear();
            areas.Clear();
        }

        public bool IsSameAs(ObstacleList other) => Shapes.SequenceEqual(other.Shapes);

        public void AddCapsule(Vector3 from, Vector3 to, float radius) =>
            Add(PipeObstacle.Capsule(from, to, radius), Area.Around(from, radius).With(Area.Around(to, radius)));

        /// <summary>Adds those of <paramref name="others"/> that reach into <paramref name="within"/>, or all.</summary>
        public void Add(ObstacleList others, Area? within = null)
        {
            for (var i = 0; i < others.shapes.Count; i++)
                if (within?.Overlaps(others.areas.Span[i]) ?? true) Add(others.Shapes[i], others.areas.Span[i]);
        }

        /// <summary>Passes over empty slots, and colliders that are switched off.</summary>
        public void Add(List<Collider> colliders)
        {
            if (colliders == null) return;
            foreach (var collider in colliders)
                if (collider != null && collider.enabled && collider.gameObject.activeInHierarchy) Add(collider);
        }

        /// <summary>Scales each shape as Unity's physics does.</summary>
        public void Add(Collider collider)
        {
            var frame = collider.transform;
            var scale = Absolute(frame.lossyScale);
            switch (collider)
            {
                case BoxCollider box:
                    AddBox(frame.TransformPoint(box.center), frame.rotation, Vector3.Scale(Absolute(box.size), scale));
                    break;
                case SphereCollider sphere:
                    AddSphere(frame.TransformPoint(sphere.center), Math.Abs(sphere.radius) * Math.Max(scale.x, Math.Max(scale.y, scale.z)));
                    break;
                case CapsuleCollider capsule:
                    AddCapsule(capsule, scale);
                    break;
                case MeshCollider shape:
                    if (shape.sharedMesh == null) break;
                    var local = shape.sharedMesh.bounds;
                    AddBox(frame.TransformPoint(local.center), frame.rotation, Vector3.Scale(local.size, scale));
                    break;
                default:
                    Physics.SyncTransforms();
                    AddBox(collider.bounds.center, Quaternion.identity, collider.bounds.size);
                    break;
            }
        }

        void AddCapsule(CapsuleCollider capsule, Vector3 scale)
        {
            var (axis, along, across) = capsule.direction switch
            {
                0 => (Vector3.right, scale.x, Math.Max(scale.y, scale.z)),
                1 => (Vector3.up, scale.y, Math.Max(scale.x, scale.z)),
                _ => (Vector3.forward, scale.z, Math.Max(scale.x, scale.y)),
            };
            var (centre, radius) = (capsule.transform.TransformPoint(capsule.center), Math.Abs(capsule.radius) * across);
            var half = capsule.transform.rotation * axis * Math.Max(capsule.height * along / 2 - radius, 0);
            AddCapsule(centre - half, centre + half, radius);
            // A grounded pipe passes over capsules. A sphere within one that stands upright sends it around.
            if (2 * half.y * half.y >= half.sqrMagnitude) AddSphere(centre, radius);
        }

        void AddSphere(Vector3 centre, float radius) => Add(PipeObstacle.Sphere(centre, radius), Area.Around(centre, radius));

        void AddBox(Vector3 centre, Quaternion rotation, Vector3 size) =>
            Add(PipeObstacle.Box(centre, rotation, size), Area.Around(centre, size.magnitude / 2));

        void Add(PipeObstacle shape, Area area)
        {
            Area = shapes.Count == 0 ? area : Area.With(area);
            shapes.Add(shape);
            areas.Add(area);
        }

        static Vector3 Absolute(Vector3 vector) => Vector3.Max(vector, -vector);
    }
}
