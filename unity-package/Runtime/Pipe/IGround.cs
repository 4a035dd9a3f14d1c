using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What a pipe lies on.</summary>
    public interface IGround
    {
        /// <summary>
        /// Answers all of a build's rays. The hits come as misses. If it throws, the build stops
        /// and throws the same exception.
        /// </summary>
        void Cast(ReadOnlySpan<GroundRay> rays, Span<GroundHit> hits);
    }

    /// <summary>A ray with no end. A pipe's point straight down.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct GroundRay
    {
        /// <summary>Where it starts.</summary>
        public Vector3 Origin;

        /// <summary>A pipe's has length 1.</summary>
        public Vector3 Direction;
    }

    /// <summary>Where a ray first meets the ground. The default is a miss.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct GroundHit
    {
        /// <summary>On the ground.</summary>
        public Vector3 Point;

        /// <summary>The ground's normal there, of any length. Zero for a miss.</summary>
        public Vector3 Normal;

        /// <summary>Whether the ray met the ground.</summary>
        public readonly bool IsHit => !Normal.Equals(Vector3.zero);
    }
}
