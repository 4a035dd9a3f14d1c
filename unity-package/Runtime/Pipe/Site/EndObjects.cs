using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Tells the colliders of the objects at a pipe's two ends from its ground.</summary>
    sealed class EndObjects : PhysicsGround.IFilter
    {
        readonly List<Collider> found = new List<Collider>();
        Transform startObject, endObject;
        Area start, end;

        /// <summary>A port is null where that end is only a point.</summary>
        public EndObjects Of(Transform startPort, Transform endPort, PipeCourse course)
        {
            (startObject, endObject) = (ObjectOf(startPort, endPort), ObjectOf(endPort, startPort));
            (start, end) = (Area.Around(course.Start), Area.Around(course.End));
            return this;
        }

        public bool Ignores(Collider collider)
        {
            var frame = collider.transform;
            var isPart = (startObject != null && frame.IsChildOf(startObject)) || (endObject != null && frame.IsChildOf(endObject));
            if (!isPart || collider.TryGetComponent(out KilnTerrain _)) return false;
            // What stretches under both ends is ground, whatever the Hierarchy says.
            var covered = Area.Under(collider);
            return !(covered.Overlaps(start) && covered.Overlaps(end));
        }

        /// <summary>The nearest parent with a collider in it. One that holds the other port too is only a group.</summary>
        Transform ObjectOf(Transform port, Transform other)
        {
            if (port == null) return null;
            for (var above = port.parent; above != null && (other == null || !other.IsChildOf(above)); above = above.parent)
            {
                above.GetComponentsInChildren(false, found);
                if (found.Count > 0) return above;
            }
            return port;
        }
    }
}
