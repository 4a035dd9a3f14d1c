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
            ReadOnlySpan<Obstacle> obstacles = default)
        {
            using var pipes = new NativePipes(desc, PipePorts.Of(desc));
            BuildOnGround(pipes, ground, localToWorld, obstacles);
        }

        /// <summary>
        /// The same for many pipes, as one submesh and with one batch of rays. All are grounded, or
        /// none. A routed one also goes around those before it.
        /// </summary>
        public void Build(
            IReadOnlyList<PipeDesc> descs, IGround ground = null, Matrix4x4? localToWorld = null,
            ReadOnlySpan<Obstacle> obstacles = default)
        {
            using var pipes = new NativePipes(descs);
            BuildOnGround(pipes, ground, localToWorld, obstacles);
        }

        /// <summary>
        /// The first half of a build whose rays are answered later or on another thread. Gives how
        /// many rays it wrote. If <paramref name="rays"/> is null or too short, it is replaced. The
        /// mesh does not change.
        /// </summary>
        public int GetRays(PipeDesc desc, ref GroundRay[] rays, ReadOnlySpan<Obstacle> obstacles = default)
        {
            using var pipes = new NativePipes(desc, PipePorts.Of(desc));
            return GetRays(pipes, ref rays, obstacles);
        }

        /// <summary>The same for many pipes.</summary>
        public int GetRays(IReadOnlyList<PipeDesc> descs, ref GroundRay[] rays, ReadOnlySpan<Obstacle> obstacles = default)
        {
            using var pipes = new NativePipes(descs);
            return GetRays(pipes, ref rays, obstacles);
        }

        /// <summary>The second half: builds the same pipe, among the same obstacles, on the hits of its rays.</summary>
        public void BuildOnHits(
            PipeDesc desc, ReadOnlySpan<GroundHit> hits, Matrix4x4? localToWorld = null,
            ReadOnlySpan<Obstacle> obstacles = default)
        {
            using var pipes = new NativePipes(desc, PipePorts.Of(desc));
            BuildOnHits(pipes, hits, localToWorld, obstacles);
        }

        /// <summary>The same for many pipes.</summary>
        public void BuildOnHits(
            IReadOnlyList<PipeDesc> descs, ReadOnlySpan<GroundHit> hits, Matrix4x4? localToWorld = null,
            ReadOnlySpan<Obstacle> obstacles = default)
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
            if (stations.Length < distances.Length)
            {
                throw new ArgumentException(
                    $"There is room for {stations.Length} stations, and {distances.Length} are needed.", nameof(stations));
            }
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
            PipeDesc desc, PipePorts ports, IGround ground, Matrix4x4? localToWorld,
            ReadOnlySpan<Obstacle> obstacles = default)
        {
            using var pipes = new NativePipes(desc, ports);
            BuildOnGround(pipes, ground, localToWorld, obstacles);
        }

        static uint PipeIndex(int pipe) => pipe >= 0 ? (uint)pipe : throw new ArgumentOutOfRangeException(nameof(pipe));

        static void Describe(mk_pipe_site* site, Obstacle* obstacles, int obstacleCount)
        {
            site->size = (uint)sizeof(mk_pipe_site);
            site->obstacles = (mk_obstacle*)obstacles;
            site->obstacle_count = (nuint)obstacleCount;
        }

        void BuildOnGround(in NativePipes pipes, IGround ground, in Matrix4x4? localToWorld, ReadOnlySpan<Obstacle> obstacles)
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
            in NativePipes pipes, ReadOnlySpan<GroundHit> hits, in Matrix4x4? localToWorld, ReadOnlySpan<Obstacle> obstacles)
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
        void BuildAt(mk_pipe_site* site, in NativePipes pipes, in Matrix4x4? localToWorld, ReadOnlySpan<Obstacle> obstacles)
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
            fixed (Obstacle* around = obstacles)
            {
                Describe(site, around, obstacles.Length);
                Status.Check(mk_pipe_build(mesh.Pointer, pipes.Descs, pipes.Count, site, error), error);
            }
        }

        int GetRays(in NativePipes pipes, ref GroundRay[] rays, ReadOnlySpan<Obstacle> obstacles)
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
                fixed (Obstacle* around = obstacles)
                fixed (GroundRay* data = rays)
                {
                    Describe(&site, around, obstacles.Length);
                    status = mk_pipe_get_rays(
                        mesh.Pointer, pipes.Descs, pipes.Count, &site, (mk_ray*)data, (nuint)rays.Length, &count, &error);
                }
                if (status == MK_ERROR_BUFFER_TOO_SMALL)
                {
                    rays = new GroundRay[count];
                    continue;
                }
                Status.Check(status, &error);
                return (int)count;
            }
        }
    }
}
