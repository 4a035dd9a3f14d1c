using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Which vertices to weld.</summary>
    [Serializable]
    public sealed class WeldDesc
    {
        /// <summary>Positions this near become one. None moves further.</summary>
        [Tooltip("Positions this near become one."), Min(0)]
        public float Distance = 0.00001f;

        /// <summary>Normals within so many degrees become their mean.</summary>
        [Tooltip("Normals within so many degrees become their mean. A sharper edge stays hard."), Range(0, 180)]
        public float CreaseAngle = 1;

        /// <summary>Whether vertices that differ in colour or UVs stay apart. If not, the first one's are kept.</summary>
        [Tooltip("Keep apart the vertices that differ in colour or UVs.")]
        public bool KeepSeams = true;
    }
}
