using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A pipe between two ports, which bends softly and lies on the ground between them.</summary>
    [Serializable]
    public sealed class PipeDesc
    {
        /// <summary>Where it begins.</summary>
        [Tooltip("Where it begins.")]
        public Vector3 Start = new Vector3(0, 0.5f, 0);

        /// <summary>The way in which it leaves the start. Any length but 0.</summary>
        [Tooltip("The way in which it leaves the start.")]
        public Vector3 StartDirection = Vector3.right;

        /// <summary>Where it ends.</summary>
        [Tooltip("Where it ends.")]
        public Vector3 End = new Vector3(5, 0.5f, 2);

        /// <summary>The way in which it travels as it enters the end. Any length but 0.</summary>
        [Tooltip("The way in which it travels as it enters the end.")]
        public Vector3 EndDirection = Vector3.right;

        /// <summary>The length of the first segment, which stays straight, in metres. Above 0.</summary>
        [Tooltip("The length of the first segment, which stays straight, in metres."), Min(Limits.LeastLength)]
        public float StartLead = 0.25f;

        /// <summary>The same for the last segment.</summary>
        [Tooltip("The length of the last segment, which stays straight, in metres."), Min(Limits.LeastLength)]
        public float EndLead = 0.25f;

        /// <summary>Pieces along it. From 5 to 1,000,000.</summary>
        [Tooltip("Pieces along it, from 5 to 1,000,000."), Min(5)]
        public int Segments = 32;

        /// <summary>Faces around it. From 3 to 4,096.</summary>
        [Tooltip("Faces around it, from 3 to 4,096."), Min(3)]
        public int Sides = 16;

        /// <summary>From the centre line to the wall, in metres. Above 0.</summary>
        [Tooltip("From the centre line to the wall, in metres."), Min(Limits.LeastLength)]
        public float Radius = 0.1f;

        /// <summary>Whether the ends are closed.</summary>
        [Tooltip("Close the ends.")]
        public bool Caps;

        /// <summary>Passes that round its bends. From 0 to 100,000.</summary>
        [Tooltip("Passes that round its bends."), Min(0)]
        public int SmoothingSteps = 10;

        /// <summary>Whether it lies on the ground, where the call has one, or hangs free.</summary>
        [Tooltip("Lay it on the ground below.")]
        public bool Grounded = true;

        /// <summary>
        /// The layers of Unity's physics that are ground. With none, that is the layer "Terrain" if
        /// the project has one, else the default raycast layers.
        /// </summary>
        [Tooltip("With Nothing: the layer \"Terrain\" if there is one, else the default raycast layers.")]
        public LayerMask GroundLayers;

        /// <summary>Passes that lift it out of the ground's dips. From 0 to 100,000.</summary>
        [Tooltip("Passes that lift it out of the ground's dips."), Min(0)]
        public int HeightSmoothingSteps = 10;

        /// <summary>
        /// How far above the higher port the rays start, in metres: lower hills are climbed, and
        /// higher roofs are not. Below 0 it stands for the distance between the ports.
        /// </summary>
        [Tooltip("The highest hill that it climbs, above the higher port. Below 0: the distance between the ports.")]
        public float MaxClimb = -1;

        internal PipeDesc Copy() => (PipeDesc)MemberwiseClone();
    }
}
