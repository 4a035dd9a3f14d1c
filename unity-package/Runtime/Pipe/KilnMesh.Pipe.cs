using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnMesh
    {
        /// <summary>Builds a pipe: position, normal, tangent and UV0.</summary>
        /// <param name="desc">What to build.</param>
        /// <param name="ground">Asked once, if the pipe is grounded. With null the pipe hangs free.</param>
        /// <param name="localToWorld">
        /// The placement of the object that will show the mesh. The ports, the obstacles and the
        /// rays are then in the world, and the vertices in that object's frame.
        /// </param>
        /// <param name="obstacles">What the pipe goes around, if it is routed.</param>
        public void Build(
            PipeDesc desc, IGround ground = null, Matrix4x4? localToWorld = null,
            ReadOnlySpan<PipeObstacle> obstacles = default)
        {
            using var pipes = new NativePipes(desc, PipeCourse.Of(desc));
            BuildOnGround(pipes, ground, localToWorld, obstacles);
        }

        /// <summary>
        /// The same for many pipes, as one submesh and with one batch of rays. All are grounded, or
        /// none. A routed one also goes around those before it.
        /// </summary>
        public void Build(
            IReadOnlyList<PipeDesc> descs, IGround ground = null, Matrix4x4? localToWorld = null,
            ReadOnlySpan<PipeObstacle> obstacles = default)
        {
            using var pipes = new NativePipes(descs);
            BuildOnGround(pipes, ground, localToWorld, obstacles);
        }

        /// <summary>
        /// The first half of a build whose rays are answered later or on another thread. Gives how
        /// many rays it wrote. If <paramref name="rays"/> is null or too short, it is replaced. The
        /// mesh does not change.
        /// </summary>
        public int GetPipeRays(PipeDesc desc, ref GroundRay[] rays, ReadOnlySpan<PipeObstacle> obstacles = default) =>
            GetPipeRays(desc, PipeCourse.Of(desc), ref rays, obstacles);

        /// <summary>The same for many pipes.</summary>
        public int GetPipeRays(IReadOnlyList<PipeDesc> descs, ref GroundRay[] rays, ReadOnlySpan<PipeObstacle> obstacles = default)
        {
            using var pipes = new NativePipes(descs);
            return GetPipeRays(pipes, ref rays, obstacles);
        }

        /// <summary>The second half: builds the same pipe, among the same obstacles, on the hits of its rays.</summary>
        public void BuildOnHits(
            PipeDesc desc, ReadOnlySpan<GroundHit> hits, Matrix4x4? localToWorld = null,
            ReadOnlySpan<PipeObstacle> obstacles = default) =>
            BuildOnHits(desc, PipeCourse.Of(desc), hits, localToWorld, obstacles);

        /// <summary>The same for many pipes.</summary>
        public void BuildOnHits(
            IReadOnlyList<PipeDesc> descs, ReadOnlySpan<GroundHit> hits, Matrix4x4? localToWorld = null,
            ReadOnlySpan<PipeObstacle> obstacles = default)
        {
            using var pipes = new NativePipes(descs);
            BuildOnHits(pipes, hits, localToWorld, obstacles);
        }

        /// <summary>The length of a pipe's centre line. <paramref name="pipe"/> is its index in the build.</summary>
        public float GetPipeLength(int pipe = 0)
        {
            using var mesh = Lease();
            float length;
            mk_error error;
            Status.Check(mk_pipe_get_length(mesh.Pointer, PipeIndex(pipe), &length, &error), &error);
            return length;
        }

        /// <summary>
        /// The place at a distance from a pipe's start. A distance past an end stops there, or wraps
        /// on a loop. Many threads may ask at once.
        /// </summary>
        public PipeStation SamplePipe(float distance, int pipe = 0)
        {
            PipeStation station;
            SamplePipe(new ReadOnlySpan<float>(&distance, 1), new Span<PipeStation>(&station, 1), pipe);
            return station;
        }

        /// <summary>The same for many distances. <paramref name="stations"/> is at least as long.</summary>
        public void SamplePipe(ReadOnlySpan<float> distances, Span<PipeStation> stations, int pipe = 0)
        {
            Argument.RequireRoom(stations.Length, distances.Length, "pipe: stations");
            using var mesh = Lease();
            var error = stackalloc mk_error[1];
            fixed (float* questions = distances)
            fixed (PipeStation* answers = stations)
            {
                var status = mk_pipe_sample(
                    mesh.Pointer, PipeIndex(pipe), questions, (mk_pipe_station*)answers, (nuint)distances.Length, error);
                Status.Check(status, error);
            }
        }

        internal void Build(
            PipeDesc desc, in PipeCourse course, IGround ground, in Matrix4x4? localToWorld,
            ReadOnlySpan<PipeObstacle> obstacles = default)
        {
            using var pipes = new NativePipes(desc, course);
            BuildOnGround(pipes, ground, localToWorld, obstacles);
        }

        internal int GetPipeRays(PipeDesc desc, in PipeCourse course, ref GroundRay[] rays, ReadOnlySpan<PipeObstacle> obstacles)
        {
            using var pipes = new NativePipes(desc, course);
            return GetPipeRays(pipes, ref rays, obstacles);
        }

        internal void BuildOnHits(
            PipeDesc desc, in PipeCourse course, ReadOnlySpan<GroundHit> hits, in Matrix4x4? localToWorld,
            ReadOnlySpan<PipeObstacle> obstacles)
        {
            using var pipes = new NativePipes(desc, course);
            BuildOnHits(pipes, hits, localToWorld, obstacles);
        }

        static uint PipeIndex(int pipe) => Argument.Count(pipe, "pipe: the index");

        static void Describe(mk_pipe_site* site, PipeObstacle* obstacles, int obstacleCount)
        {
            site->size = (uint)sizeof(mk_pipe_site);
            site->obstacles = (mk_obstacle*)obstacles;
            site->obstacle_count = (nuint)obstacleCount;
        }

        void BuildOnGround(in NativePipes pipes, IGround ground, in Matrix4x4? localToWorld, ReadOnlySpan<PipeObstacle> obstacles)
        {
            var site = default(mk_pipe_site);
            if (ground == null || !pipes.Grounded)
            {
                BuildAt(&site, pipes, localToWorld, obstacles);
                return;
            }
            var user = GCHandle.Alloc(ground);
            try
            {
                site.ground = (void*)GroundCallback.Pointer;
                site.ground_user = (void*)GCHandle.ToIntPtr(user);
                BuildAt(&site, pipes, localToWorld, obstacles);
            }
            finally
            {
                user.Free();
            }
        }

        void BuildOnHits(
            in NativePipes pipes, ReadOnlySpan<GroundHit> hits, in Matrix4x4? localToWorld, ReadOnlySpan<PipeObstacle> obstacles)
        {
            fixed (GroundHit* data = hits)
            {
                // An empty span gives null, which would stand for no ground rather than too few hits.
                mk_hit none;
                var site = new mk_pipe_site { hits = hits.IsEmpty ? &none : (mk_hit*)data, hit_count = (nuint)hits.Length };
                BuildAt(&site, pipes, localToWorld, obstacles);
            }
        }

        /// <summary><paramref name="site"/> comes with its ground, and gets the rest here.</summary>
        void BuildAt(mk_pipe_site* site, in NativePipes pipes, in Matrix4x4? localToWorld, ReadOnlySpan<PipeObstacle> obstacles)
        {
            using var mesh = Lease();
            mk_transform placement;
            if (localToWorld.HasValue)
            {
                placement = localToWorld.Value.ToNative();
                site->local_to_world = &placement;
            }
            // Mono clears this four times as fast as a local of its size.
            var error = stackalloc mk_error[1];
            fixed (PipeObstacle* around = obstacles)
            {
                Describe(site, around, obstacles.Length);
                Status.Check(mk_pipe_build(mesh.Pointer, pipes.Descs, pipes.Count, site, error), error);
            }
        }

        int GetPipeRays(in NativePipes pipes, ref GroundRay[] rays, ReadOnlySpan<PipeObstacle> obstacles)
        {
            // Asking for the count lays the pipes out, so start with room for a usual one.
            rays ??= new GroundRay[1024];
            using var mesh = Lease();
            var site = default(mk_pipe_site);
            mk_error error;
            while (true)
            {
                nuint count;
                int status;
                fixed (PipeObstacle* around = obstacles)
                fixed (GroundRay* data = rays)
                {
                    Describe(&site, around, obstacles.Length);
                    status = mk_pipe_get_rays(
                        mesh.Pointer, pipes.Descs, pipes.Count, &site, (mk_ray*)data, (nuint)rays.Length, &count, &error);
                }
                if (Status.Fits(status, &error, count, ref rays)) return (int)count;
            }
        }
    }
}
