using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Chooses where and from which side a branch meets its trunk.</summary>
    static class Junction
    {
        /// <summary>The straight pipe that a tee wants on each side of it, in radii.</summary>
        const float Room = 4;

        /// <summary>How many metres further a branch goes for each metre of that room.</summary>
        const float RoomWeight = 4;

        /// <summary>How many metres further it goes to a place where no machine may be in the way of its lead.</summary>
        const float CrowdingCost = 3;

        /// <summary>The distance along a built trunk of the best place for <paramref name="port"/> to join it.</summary>
        public static float Place(PipeConnection trunk, PortNode port, PipeDesc look, Machines machines)
        {
            var corners = trunk.Trace.Corners;
            var room = Room * trunk.Sample(trunk.Length / 2).Radius;
            var approach = look.EndLead + Math.Max(look.BendRadius, room);
            var (best, leastCost) = (trunk.Length / 2, float.PositiveInfinity);
            for (var i = 1; i < corners.Length; i++)
            {
                var (from, to) = (corners[i - 1], corners[i]);
                var (axis, length) = ((to.Position - from.Position).normalized, to.Distance - from.Distance);
                var inset = Math.Min(room, length / 2);
                var foot = Math.Min(Math.Max(Vector3.Dot(port.Position - from.Position, axis), inset), length - inset);
                // From the foot of the perpendicular to the middle of the piece.
                for (var share = 0f; share <= 1; share += 0.5f)
                {
                    var place = Apart(from.Distance + Mathf.Lerp(foot, length / 2, share), trunk, port, 2 * room);
                    var point = from.Position + axis * (place - from.Distance);
                    var shortfall = Math.Max(room - Math.Min(place - from.Distance, to.Distance - place), 0);
                    var cost = Vector3.Distance(port.Position, point) + RoomWeight * shortfall;
                    if (!(cost < leastCost)) continue;
                    var leadStart = point - Arrival(port.Position, point, axis) * approach;
                    if (machines.AnyIn(Area.Around(leadStart, room / 2))) cost += CrowdingCost;
                    if (cost < leastCost) (best, leastCost) = (place, cost);
                }
            }
            var margin = Math.Min(room, trunk.Length / 2);
            return Math.Min(Math.Max(best, margin), trunk.Length - margin);
        }

        /// <summary>Ends <paramref name="branch"/> in a tee at <paramref name="station"/>, level and at a right angle.</summary>
        public static void End(ref PipeCourse branch, PipeStation station)
        {
            (branch.End, branch.EndDirection) = (station.Position, Arrival(branch.Start, station.Position, station.Direction));
            (branch.TeeAxis, branch.TeeRadius) = (station.Direction, station.Radius);
            // The lead starts at the trunk's wall, not at its centre.
            branch.EndLead += station.Radius;
        }

        static Vector3 Arrival(Vector3 port, Vector3 tee, Vector3 axis)
        {
            var side = Vector3.Cross(axis, Vector3.up).normalized;
            if (side == Vector3.zero) side = Vector3.right;
            return Vector3.Dot(side, tee - port) < 0 ? -side : side;
        }

        /// <summary>The nearest place to <paramref name="wanted"/> that keeps a gap to the trunk's other tees.</summary>
        static float Apart(float wanted, PipeConnection trunk, PortNode port, float gap)
        {
            var (before, after) = (Slide(wanted, trunk, port, -gap), Slide(wanted, trunk, port, gap));
            return wanted - before < after - wanted ? before : after;
        }

        static float Slide(float place, PipeConnection trunk, PortNode port, float gap)
        {
            for (var hasSlid = true; hasSlid;)
            {
                hasSlid = false;
                foreach (var other in trunk.Branches)
                {
                    var clear = other.TrunkDistance + gap;
                    var isInTheWay = Math.Abs(place - other.TrunkDistance) < Math.Abs(gap) && (clear - place) * gap > 0;
                    if (other.Start != port && isInTheWay) (place, hasSlid) = (clear, true);
                }
            }
            return place;
        }
    }
}
