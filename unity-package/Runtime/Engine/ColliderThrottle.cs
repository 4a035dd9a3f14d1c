using UnityEngine;

namespace Meshkiln
{
    /// <summary>Spaces out a collider's updates. It goes by real time, so the last one comes in a paused game too.</summary>
    sealed class ColliderThrottle
    {
        double lastUpdate = double.NegativeInfinity;

        /// <summary>Whether the mesh has changed since the collider got it.</summary>
        public bool IsBehind { get; private set; }

        // Edit mode might run no later frame in which to catch up.
        public bool IsDue(float seconds) =>
            !(Application.isPlaying && Time.realtimeSinceStartupAsDouble - lastUpdate < seconds);

        public void FallBehind() => IsBehind = true;

        public void CatchUp() => (IsBehind, lastUpdate) = (false, Time.realtimeSinceStartupAsDouble);

        public void Reset() => (IsBehind, lastUpdate) = (false, double.NegativeInfinity);
    }
}
