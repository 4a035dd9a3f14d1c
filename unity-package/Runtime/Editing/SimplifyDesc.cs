using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>How far to simplify. It stops at the count of triangles or at <see cref="MaxError"/>, whichever comes first.</summary>
    [Serializable]
    public sealed class SimplifyDesc
    {
        /// <summary>The share of the triangles to keep.</summary>
        [Tooltip("The share of the triangles to keep."), Range(0, 1)]
        public float Share = 0.5f;

        /// <summary>If above 0, the most triangles to keep, in place of <see cref="Share"/>.</summary>
        [Tooltip("If above 0, the most triangles to keep, in place of Share."), Min(0)]
        public int Triangles;

        /// <summary>If above 0, the greatest error, in metres.</summary>
        [Tooltip("If above 0, stop before the surface moves further than this."), Min(0)]
        public float MaxError;

        /// <summary>Whether open edges stay as they are, so that the mesh still meets its neighbours.</summary>
        [Tooltip("Leave open edges as they are, so that the mesh still meets its neighbours.")]
        public bool LockBorders;
    }
}
