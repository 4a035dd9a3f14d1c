using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A component's description, placed in the world. It is refilled for each build, with no garbage.</summary>
    sealed class PlacedPipe
    {
        public PipeDesc Desc { get; } = new PipeDesc { Waypoints = new List<Vector3>() };

        /// <summary>Becomes an open pipe that looks like <paramref name="look"/>, with no waypoint and no tee.</summary>
        public PlacedPipe Between(PipePorts ports, PipeDesc look)
        {
            var it = Desc;
            (it.Start, it.StartDirection, it.End, it.EndDirection) = (ports.Start, ports.StartDirection, ports.End, ports.EndDirection);
            it.Waypoints.Clear();
            (it.Closed, it.TeeAxis, it.TeeRadius) = (false, Vector3.zero, 0);
            (it.Style, it.StartLead, it.EndLead, it.BendRadius) = (look.Style, look.StartLead, look.EndLead, look.BendRadius);
            (it.Segments, it.Tolerance, it.SmoothingSteps) = (look.Segments, look.Tolerance, look.SmoothingSteps);
            (it.Sides, it.Radius, it.Radii, it.Profile, it.Caps) = (look.Sides, look.Radius, look.Radii, look.Profile, look.Caps);
            (it.Flanges, it.FlangeSpacing, it.SupportSpacing) = (look.Flanges, look.FlangeSpacing, look.SupportSpacing);
            (it.Grounded, it.GroundLayers, it.Elevation, it.RaySpacing) = (look.Grounded, look.GroundLayers, look.Elevation, look.RaySpacing);
            (it.HeightSmoothingSteps, it.MaxClimb) = (look.HeightSmoothingSteps, look.MaxClimb);
            (it.Routed, it.Clearance) = (look.Routed, look.Clearance);
            return this;
        }

        /// <summary>Takes over the waypoints, the loop and the tee of <paramref name="local"/>.</summary>
        public void Through(PipeDesc local, Matrix4x4 placement)
        {
            (Desc.Closed, Desc.TeeAxis, Desc.TeeRadius) = (local.Closed, placement.MultiplyVector(local.TeeAxis), local.TeeRadius);
            if (local.Waypoints == null) return;
            foreach (var point in local.Waypoints) Desc.Waypoints.Add(placement.MultiplyPoint3x4(point));
        }
    }
}
