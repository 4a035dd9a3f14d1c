using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Descriptions as the library reads them, with their lists behind them in one block of native
    /// memory. It makes no garbage, and a callback that edits a description cannot reach it.
    /// </summary>
    readonly unsafe ref struct NativePipes
    {
        public readonly mk_pipe_desc* Descs;
        public readonly nuint Count;
        public readonly bool Grounded;

        public NativePipes(PipeDesc desc, in PipeCourse course)
        {
            var room = Allocate(1, ListBytes(desc, course.Waypoints), out Descs);
            (Count, Grounded) = (1, desc.Grounded);
            try
            {
                Fill(Descs, desc, course, ref room);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public NativePipes(IReadOnlyList<PipeDesc> descs)
        {
            var (count, listBytes) = (Argument.NotNull(descs, nameof(descs)).Count, 0);
            for (var i = 0; i < count; i++)
            {
                var desc = descs[i] ?? throw Argument.Invalid($"pipe: descs[{i}] is null");
                if (desc.Grounded != descs[0].Grounded)
                    throw Argument.Invalid($"pipe: descs[{i}] and descs[0] differ in Grounded. Build them apart");
                listBytes = checked(listBytes + ListBytes(desc, desc.Waypoints));
            }
            Count = (nuint)count;
            Grounded = count > 0 && descs[0].Grounded;
            var room = Allocate(count, listBytes, out Descs);
            try
            {
                for (var i = 0; i < count; i++) Fill(Descs + i, descs[i], PipeCourse.Of(descs[i]), ref room);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)Descs);

        static int ListBytes(PipeDesc desc, List<Vector3> waypoints) => checked(
            sizeof(Vector3) * (waypoints?.Count ?? 0) + sizeof(float) * (desc.Radii?.Count ?? 0)
            + sizeof(Vector2) * (desc.Profile?.Count ?? 0));

        /// <summary>Gives the room for the lists.</summary>
        static Span<byte> Allocate(int count, int listBytes, out mk_pipe_desc* descs)
        {
            descs = (mk_pipe_desc*)Marshal.AllocHGlobal(checked(count * sizeof(mk_pipe_desc) + listBytes));
            return new Span<byte>(descs + count, listBytes);
        }

        static void Fill(mk_pipe_desc* native, PipeDesc desc, in PipeCourse course, ref Span<byte> room)
        {
            native->size = (uint)sizeof(mk_pipe_desc);
            native->style = (uint)desc.Style;
            *(Vector3*)&native->start = course.Start;
            *(Vector3*)&native->start_direction = course.StartDirection;
            *(Vector3*)&native->end = course.End;
            *(Vector3*)&native->end_direction = course.EndDirection;
            native->start_lead = desc.StartLead;
            native->end_lead = course.EndLead;
            native->segments = desc.Segments;
            native->sides = desc.Sides;
            native->radius = desc.Radius;
            native->smoothing_steps = desc.SmoothingSteps;
            native->height_smoothing_steps = desc.HeightSmoothingSteps;
            native->max_climb = desc.MaxClimb;
            native->caps = desc.Caps.ToNative();
            native->closed = course.Closed.ToNative();
            native->bend_radius = desc.BendRadius;
            native->tolerance = desc.Tolerance;
            native->flanges = desc.Flanges.ToNative();
            native->flange_spacing = desc.FlangeSpacing;
            native->support_spacing = desc.SupportSpacing;
            native->elevation = desc.Elevation;
            native->ray_spacing = desc.RaySpacing;
            native->routed = desc.Routed.ToNative();
            native->clearance = desc.Clearance;
            *(Vector3*)&native->tee_axis = course.TeeAxis;
            native->tee_radius = course.TeeRadius;
            native->reserved = 0;
            native->waypoints = (mk_vec3*)Store(course.Waypoints, ref room, out native->waypoint_count);
            native->radii = Store(desc.Radii, ref room, out native->radius_count);
            native->profile = (mk_vec2*)Store(desc.Profile, ref room, out native->profile_count);
        }

        /// <summary>Copies a list to the start of <paramref name="room"/>, which shrinks.</summary>
        static T* Store<T>(List<T> list, ref Span<byte> room, out nuint stored) where T : unmanaged
        {
            var count = list?.Count ?? 0;
            stored = (nuint)count;
            if (count == 0) return null;
            fixed (byte* start = room)
            {
                room = room.Slice(count * sizeof(T));
                for (var i = 0; i < count; i++) ((T*)start)[i] = list[i];
                return (T*)start;
            }
        }
    }
}
