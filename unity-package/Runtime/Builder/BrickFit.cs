using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A pose in which a held part has room.</summary>
    public readonly struct BrickFit
    {
        internal BrickFit(mk_builder_fit fit) => (Pose, Studs) = (fit.pose.ToUnity(), (int)fit.studs);

        /// <summary>From the part's frame to the open submodel's.</summary>
        public Matrix4x4 Pose { get; }

        /// <summary>The studs that join it to the model.</summary>
        public int Studs { get; }
    }
}
