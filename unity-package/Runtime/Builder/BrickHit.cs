using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Where a ray first meets an item.</summary>
    public readonly struct BrickHit
    {
        internal BrickHit(mk_builder_hit hit) =>
            (Item, Point, Normal, Distance) = ((int)hit.item, hit.point.ToUnity(), hit.normal.ToUnity(), hit.distance);

        /// <summary>The item that it meets.</summary>
        public int Item { get; }

        /// <summary>In the open submodel's frame.</summary>
        public Vector3 Point { get; }

        /// <summary>Of length 1, and facing the ray.</summary>
        public Vector3 Normal { get; }

        /// <summary>From the ray's origin.</summary>
        public float Distance { get; }
    }
}
