using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        [ThreadStatic] static PhysicsGround ground;
        [ThreadStatic] static PortHolders machines;

        /// <summary>Makes a pipe that lies on Unity's colliders. The ports are in world space.</summary>
        /// <param name="desc">What to build.</param>
        /// <param name="owner">
        /// The object that will show the mesh: the vertices are in its frame, and its MeshCollider
        /// is no ground. With null they are in world space.
        /// </param>
        /// <param name="obstacles">What the pipe goes around if it is routed, in world space.</param>
        public static Mesh Pipe(PipeDesc desc, Transform owner = null, ReadOnlySpan<PipeObstacle> obstacles = default) =>
            NewMesh(Build(desc, owner, mesh: null, obstacles), "Pipe");

        /// <summary>Refills <paramref name="mesh"/> with a pipe, which never lies on that mesh.</summary>
        public static bool Pipe(PipeDesc desc, Mesh mesh, Transform owner = null, ReadOnlySpan<PipeObstacle> obstacles = default) =>
            Refill(Build(desc, owner, mesh, obstacles), mesh);

        /// <summary>
        /// Makes one mesh of many pipes, with one batch of rays on the first one's GroundLayers. All
        /// are grounded, or none. A routed one also goes around those before it.
        /// </summary>
        public static Mesh Pipes(
            IReadOnlyList<PipeDesc> descs, Transform owner = null, ReadOnlySpan<PipeObstacle> obstacles = default) =>
            NewMesh(Build(descs, owner, mesh: null, obstacles), "Pipes");

        /// <summary>Refills <paramref name="mesh"/> with many pipes, which never lie on that mesh.</summary>
        public static bool Pipes(
            IReadOnlyList<PipeDesc> descs, Mesh mesh, Transform owner = null, ReadOnlySpan<PipeObstacle> obstacles = default) =>
            Refill(Build(descs, owner, mesh, obstacles), mesh);

        static Workbench Build(PipeDesc desc, Transform owner, Mesh mesh, ReadOnlySpan<PipeObstacle> obstacles)
        {
            var bench = Workbench.For<PipeDesc>();
            bench.Mesh.Build(desc, GroundFor(desc, owner, mesh), PlacementOf(owner), obstacles);
            return bench;
        }

        static Workbench Build(IReadOnlyList<PipeDesc> descs, Transform owner, Mesh mesh, ReadOnlySpan<PipeObstacle> obstacles)
        {
            var bench = Workbench.For<PipeDesc>();
            var first = Argument.NotNull(descs, nameof(descs)).Count > 0 ? descs[0] : null;
            var shared = first == null ? null : GroundFor(first, owner, mesh);
            for (var i = 1; shared != null && i < descs.Count; i++) machines.Add(descs[i]);
            bench.Mesh.Build(descs, shared, PlacementOf(owner), obstacles);
            return bench;
        }

        static IGround GroundFor(PipeDesc desc, Transform owner, Mesh mesh) =>
            (ground ??= new PhysicsGround()).For(desc, owner, mesh, (machines ??= new PortHolders()).Of(desc));

        static Matrix4x4? PlacementOf(Transform owner) => owner != null ? owner.localToWorldMatrix : (Matrix4x4?)null;
    }
}
