using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A place on a pipe's centre line, in the same frame as the pipe's ports.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PipeStation
    {
        // The library writes these in place, as a mk_station.
        readonly Vector3 position, direction;
        readonly float radius;

        PipeStation(Vector3 position, Vector3 direction, float radius) => (this.position, this.direction, this.radius) = (position, direction, radius);

        /// <summary>On the centre line.</summary>
        public Vector3 Position => position;

        /// <summary>Towards the end, of length 1.</summary>
        public Vector3 Direction => direction;

        /// <summary>The pipe's radius there.</summary>
        public float Radius => radius;

        internal PipeStation Reversed => new PipeStation(position, -direction, radius);
    }
}
