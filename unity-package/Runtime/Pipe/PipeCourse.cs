using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// The fields of a pipe that depend on where things stand. A build takes these from here and the rest from a
    /// description, so that components place a pipe with no copy of that.
    /// </summary>
    struct PipeCourse
    {
        public Vector3 Start, StartDirection, End, EndDirection, TeeAxis;
        public float EndLead, TeeRadius;
        public bool Closed;
        public List<Vector3> Waypoints;

        public static PipeCourse Of(PipeDesc desc) => new PipeCourse
        {
            Start = Argument.NotNull(desc, nameof(desc)).Start,
            StartDirection = desc.StartDirection,
            End = desc.End,
            EndDirection = desc.EndDirection,
            EndLead = desc.EndLead,
            Waypoints = desc.Waypoints,
            Closed = desc.Closed,
            TeeAxis = desc.TeeAxis,
            TeeRadius = desc.TeeRadius,
        };

        public readonly bool HasPortsOf(in PipeCourse other) =>
            Start.Equals(other.Start) && StartDirection.Equals(other.StartDirection)
            && End.Equals(other.End) && EndDirection.Equals(other.EndDirection);
    }
}
