using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// One pipe of a <see cref="KilnPipeNetwork"/>: between two ports, or a branch between a port and
    /// another pipe. Things flow through it from <see cref="From"/> to <see cref="To"/>.
    /// </summary>
    public sealed class PipeConnection
    {
        /// <summary>The mesh runs from the one to the other. A branch has no end port.</summary>
        internal readonly PortNode Start, End;

        internal readonly List<PipeConnection> Branches = new List<PipeConnection>();
        internal readonly PipeTrace Trace = new PipeTrace();

        internal bool IsDirty, IsGone;

        /// <summary>Whether it is a branch to an inlet, which flows against its mesh.</summary>
        readonly bool isReversed;

        KilnMesh source;
        MeshRenderer renderer;

        internal PipeConnection(PortNode start, PortNode end, PipeConnection trunk)
        {
            (Start, End, Trunk, Kind) = (start, end, trunk, start.Kind);
            isReversed = trunk != null && start.Flow == PortFlow.In;
            (From, To) = isReversed ? (null, start.Port) : (start.Port, end?.Port);
        }

        /// <summary>The kind of its ports.</summary>
        public string Kind { get; }

        /// <summary>The port upstream. Null for a branch that draws from its trunk.</summary>
        public KilnPort From { get; }

        /// <summary>The port downstream. Null for a branch that feeds its trunk.</summary>
        public KilnPort To { get; }

        /// <summary>The pipe that a branch joins. Null for a pipe between two ports.</summary>
        public PipeConnection Trunk { get; }

        /// <summary>How far along its trunk a branch joins it, in metres.</summary>
        public float TrunkDistance { get; internal set; }

        /// <summary>In metres. 0 before its first good build, and once it is disconnected.</summary>
        public float Length { get; private set; }

        /// <summary>The last good build, in world space. Null while <see cref="Length"/> is 0.</summary>
        public Mesh Mesh { get; private set; }

        /// <summary>Why its last build failed, such as for want of a route, or null.</summary>
        public string Error { get; internal set; }

        /// <summary>What its last good build had to say. Reading it allocates.</summary>
        public IReadOnlyList<string> Warnings => Length > 0 ? source.GetWarnings() : Array.Empty<string>();

        /// <summary>
        /// The centre line in world space, <paramref name="distance"/> metres downstream, clamped to
        /// the pipe. While <see cref="Length"/> is 0, all is zero.
        /// </summary>
        public PipeStation Sample(float distance)
        {
            if (Length == 0) return default;
            return isReversed ? source.SamplePipe(Length - distance).Reversed : source.SamplePipe(distance);
        }

        /// <summary>Shows and keeps <paramref name="built"/>, and leaves a handle in its place for the next build.</summary>
        internal void Show(ref KilnMesh built, PipeObjects objects)
        {
            if (renderer == null || Mesh == null)
            {
                DestroyObjects();
                (renderer, Mesh) = objects.Create();
            }
            built.ApplyTo(Mesh);
            (source, built) = (built, source ?? new KilnMesh());
            (Length, Error) = (source.GetPipeLength(), null);
            Trace.Follow(source);
        }

        internal void Dress(PipeObjects objects)
        {
            if (renderer != null) objects.Dress(renderer);
        }

        internal void Destroy()
        {
            DestroyObjects();
            source?.Dispose();
            (source, Length, IsGone) = (null, 0, true);
        }

        void DestroyObjects()
        {
            if (renderer != null) Objects.Destroy(renderer.gameObject);
            Objects.Destroy(Mesh);
            (renderer, Mesh) = (null, null);
        }
    }
}
