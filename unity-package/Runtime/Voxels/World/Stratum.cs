using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A layer of blocks under the land's surface.</summary>
    [Serializable]
    public struct Stratum
    {
        /// <summary>Its thickness in cells. The last stratum goes on to the bottom.</summary>
        [Tooltip("Its thickness in cells. The last stratum goes on to the bottom."), Min(0)]
        public int Depth;

        /// <summary>Its cells' value, from 0 to 65,535.</summary>
        [Tooltip("Its cells' value: 1 is the first block, and 0 is empty."), Min(0)]
        public int Value;

        /// <summary><paramref name="depth"/> cells of <paramref name="value"/>.</summary>
        public Stratum(int depth, int value) => (Depth, Value) = (depth, value);
    }
}
