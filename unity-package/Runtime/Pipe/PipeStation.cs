using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A place on a pipe's centre line, in the same frame as the pipe's ports.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PipeStation
    {
        /// <summary>On the centre line.</summary>
        public Vector3 Position;

        /// <summary>Towards the end, of length 1.</summary>
        public Vector3 Direction;

        /// <summary>The pipe's radius there.</summary>
        public float Radius;
    }
}
