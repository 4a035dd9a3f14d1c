using System;
using System.Collections.Generic;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>How a pipe turns.</summary>
    public enum PipeStyle
    {
        /// <summary>It bends softly, and passes through its waypoints.</summary>
        Hose = (int)MK_PIPE_HOSE,

        /// <summary>Straight runs and elbows, with its corners at the waypoints.</summary>
        Rigid = (int)MK_PIPE_RIGID,
    }

    /// <summary>A pipe between two ports, which lies on the ground between them.</summary>
    [Serializable]
    public sealed class PipeDesc
    {
        /// <summary>A soft hose, or straight runs and elbows.</summary>
        [Tooltip("A soft hose, or straight runs and elbows.")]
        public PipeStyle Style;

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

        /// <summary>Points on the way. A hose passes through them, and rigid pipe has its corners there.</summary>
        [Tooltip("Points on the way. A hose passes through them, and rigid pipe has its corners there.")]
        public List<Vector3> Waypoints = new List<Vector3>();

        /// <summary>A loop, from the start through the waypoints and back. The end is not used.</summary>
        [Tooltip("A loop, from the start through the waypoints and back. The end is not used.")]
        public bool Closed;

        /// <summary>
        /// The radius of elbows and of a hose's U-turns, and the least in a route, in metres. With 0 it
        /// is three times the pipe's greatest radius.
        /// </summary>
        [Tooltip("The radius of elbows and U-turns, in metres. 0: three times the pipe's greatest radius."), Min(0)]
        public float BendRadius;

        /// <summary>
        /// Above 0, rings are placed by curvature, within this many metres of the true curve, and <see
        /// cref="Segments"/> is not used.
        /// </summary>
        [Tooltip("Above 0: rings go where it bends, within this many metres of the true curve, in place of Segments."), Min(0)]
        public float Tolerance;

        /// <summary>Pieces along a hose. From 5 to 1,000,000.</summary>
        [Tooltip("Pieces along a hose, from 5 to 1,000,000."), Min(5)]
        public int Segments = 32;

        /// <summary>Faces around it. From 3 to 4,096.</summary>
        [Tooltip("Faces around it, from 3 to 4,096."), Min(3)]
        public int Sides = 16;

        /// <summary>From the centre line to the wall, in metres. Above 0.</summary>
        [Tooltip("From the centre line to the wall, in metres."), Min(Limits.LeastLength)]
        public float Radius = 0.1f;

        /// <summary>Factors of the radius at evenly spaced places along it, with straight lines between.</summary>
        [Tooltip("Factors of the radius at evenly spaced places along it, with straight lines between.")]
        public List<float> Radii = new List<float>();

        /// <summary>A closed outline in place of the circle, in radii, with x to the right and y up.</summary>
        [Tooltip("A closed outline in place of the circle, in radii, with x to the right and y up.")]
        public List<Vector2> Profile = new List<Vector2>();

        /// <summary>Flanges at the ends, and at both ends of each elbow.</summary>
        [Tooltip("Flanges at the ends, and at both ends of each elbow.")]
        public bool Flanges;

        /// <summary>Metres between further flanges. With 0 there are none.</summary>
        [Tooltip("Metres between further flanges. With 0 there are none."), Min(0)]
        public float FlangeSpacing;

        /// <summary>Whether the ends are closed.</summary>
        [Tooltip("Close the ends.")]
        public bool Caps;

        /// <summary>Passes that round a hose's bends. From 0 to 100,000.</summary>
        [Tooltip("Passes that round a hose's bends."), Min(0)]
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

        /// <summary>The gap kept between the pipe and the ground, in metres.</summary>
        [Tooltip("The gap kept between the pipe and the ground, in metres."), Min(0)]
        public float Elevation;

        /// <summary>Metres between posts down to the ground. With 0 there are none.</summary>
        [Tooltip("Metres between posts down to the ground. With 0 there are none."), Min(0)]
        public float SupportSpacing;

        /// <summary>Metres between the ground's soundings along it. With 0 it is the greatest radius.</summary>
        [Tooltip("Metres between the ground's soundings along it. With 0 it is the greatest radius."), Min(0)]
        public float RaySpacing;

        /// <summary>Whether it goes around the obstacles, and the earlier pipes of the same call.</summary>
        [Tooltip("Go around obstacles.")]
        public bool Routed;

        /// <summary>The gap that a routed pipe keeps to obstacles, in metres.</summary>
        [Tooltip("The gap that a routed pipe keeps to obstacles, in metres."), Min(0)]
        public float Clearance = 0.1f;

        /// <summary>For a T-junction, the direction of the pipe on whose centre line this one ends.</summary>
        [Tooltip("For a T-junction, the direction of the pipe on whose centre line this one ends.")]
        public Vector3 TeeAxis = Vector3.forward;

        /// <summary>The radius of the pipe that it ends on, which gets a sleeve. With 0 there is no junction.</summary>
        [Tooltip("The radius of the pipe that it ends on, which gets a sleeve. With 0 there is no junction."), Min(0)]
        public float TeeRadius;

        /// <summary>A copy with lists of its own.</summary>
        internal PipeDesc Copy()
        {
            var copy = (PipeDesc)MemberwiseClone();
            (copy.Waypoints, copy.Radii, copy.Profile) = (CopyOf(Waypoints), CopyOf(Radii), CopyOf(Profile));
            return copy;
        }

        static List<T> CopyOf<T>(List<T> list) => list == null ? new List<T>() : new List<T>(list);
    }
}
