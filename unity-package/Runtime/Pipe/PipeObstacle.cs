using System;
using System.Runtime.InteropServices;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>Something that a routed pipe goes around, in the same frame as the pipe's ports.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PipeObstacle : IEquatable<PipeObstacle>
    {
        // The library reads these in place, as a mk_obstacle.
        readonly uint shape;
        readonly Vector3 center, x, y, z;
        readonly float radius;

        PipeObstacle(uint shape, Vector3 center, float radius, Vector3 x = default, Vector3 y = default, Vector3 z = default) =>
            (this.shape, this.center, this.radius, this.x, this.y, this.z) = (shape, center, radius, x, y, z);

        /// <summary>A box, whose <paramref name="size"/> is its whole width, height and depth.</summary>
        public static PipeObstacle Box(Vector3 center, Quaternion rotation, Vector3 size) => new PipeObstacle(
            MK_OBSTACLE_BOX, center, 0,
            rotation * new Vector3(size.x / 2, 0, 0),
            rotation * new Vector3(0, size.y / 2, 0),
            rotation * new Vector3(0, 0, size.z / 2));

        /// <summary>A sphere.</summary>
        public static PipeObstacle Sphere(Vector3 center, float radius) => new PipeObstacle(MK_OBSTACLE_SPHERE, center, radius);

        /// <summary>All within a radius of the segment between two points, such as a piece of another pipe.</summary>
        public static PipeObstacle Capsule(Vector3 a, Vector3 b, float radius) =>
            new PipeObstacle(MK_OBSTACLE_CAPSULE, (a + b) * 0.5f, radius, (b - a) * 0.5f);

        /// <summary>Whether <paramref name="point"/> is inside it, or outside by at most about <paramref name="margin"/>.</summary>
        internal bool Holds(Vector3 point, float margin)
        {
            var offset = point - center;
            bool IsWithin(Vector3 half) => Math.Abs(Vector3.Dot(offset, half)) < half.sqrMagnitude + margin * half.magnitude;
            if (shape == MK_OBSTACLE_BOX) return IsWithin(x) && IsWithin(y) && IsWithin(z);
            var share = x.sqrMagnitude > 0 ? Math.Clamp(Vector3.Dot(offset, x) / x.sqrMagnitude, -1, 1) : 0;
            return (offset - x * share).magnitude < radius + margin;
        }

        /// <summary>Whether every number is the same.</summary>
        public bool Equals(PipeObstacle other) =>
            shape == other.shape && center.Equals(other.center) && radius.Equals(other.radius)
            && x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z);

        /// <inheritdoc/>
        public override bool Equals(object other) => other is PipeObstacle obstacle && Equals(obstacle);

        /// <inheritdoc/>
        public override int GetHashCode() => (shape, center, radius, x, y, z).GetHashCode();
    }
}
