using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Shows a pipe that lies on a terrain, or on the colliders below it. It follows its ports, its
    /// obstacles, its terrain and its own object. When other ground changes, call
    /// <see cref="KilnBehaviour.MarkDirty"/>.
    /// </summary>
    [AddComponentMenu("Meshkiln/Kiln Pipe")]
    [DefaultExecutionOrder(AfterTheGround)]
    public sealed partial class KilnPipe : KilnBehaviour
    {
        internal const int AfterTheGround = 100;

        /// <summary>If set, the pipe begins here and leaves along this object's forward axis.</summary>
        [Tooltip("If set, the pipe begins here and leaves along this object's forward (blue) axis.")]
        public Transform StartPort;

        /// <summary>If set, the pipe ends here and arrives along this object's forward axis, or against a <see cref="KilnPort"/>'s.</summary>
        [Tooltip("If set, the pipe ends here and arrives along this object's forward (blue) axis. It enters a Kiln Port against that axis.")]
        public Transform EndPort;

        /// <summary>If set, the pipe lies on this terrain in place of the colliders.</summary>
        [Tooltip("If set, the pipe lies on this terrain in place of the colliders, and follows its changes.")]
        public KilnTerrain Terrain;

        /// <summary>
        /// What to build. Its points, waypoints and directions are in this object's frame, and its
        /// lengths in world units.
        /// </summary>
        public PipeDesc Description = new PipeDesc();

        /// <summary>What a routed pipe avoids. Any but a box, a sphere or a capsule counts as its bounds.</summary>
        [Tooltip("Colliders to keep clear of. Any but a box, a sphere or a capsule counts as its bounds.")]
        public List<Collider> Obstacles = new List<Collider>();

        /// <summary>The pipes that a routed pipe avoids. Of two that list each other, only one gives way.</summary>
        [Tooltip("Other pipes to keep clear of.")]
        public List<KilnPipe> AvoidedPipes = new List<KilnPipe>();

        readonly PhysicsGround physics = new PhysicsGround();
        readonly EndObjects ends = new EndObjects();
        readonly List<Vector3> worldWaypoints = new List<Vector3>();
        [NonSerialized] PipeCourse builtCourse;
        [NonSerialized] Matrix4x4 builtPlacement;
        [NonSerialized] TerrainWatch builtOn;

        /// <summary>The length of the pipe that is shown, in metres. 0 while there is none.</summary>
        public float Length => ShownSource?.GetPipeLength() ?? 0;

        private protected override bool NeedsScene => true;

        private protected override bool KeepsSource => true;

        private protected override bool LacksGround => IsGroundOnItsWay(Terrain);

        private protected override bool IsStale =>
            Description != null
            && !(transform.localToWorldMatrix.Equals(builtPlacement) && WorldPorts().HasPortsOf(builtCourse)
                && builtOn.StillSees(Terrain) && Gather(seenObstacles).IsSameAs(builtObstacles));

        /// <summary>
        /// The centre line of the pipe that is shown, in world space, <paramref name="distance"/> metres
        /// from its start: clamped, or wrapped on a loop. While there is none, all is zero.
        /// </summary>
        public PipeStation Sample(float distance) => ShownSource?.SamplePipe(distance) ?? default;

        private protected override void Build(KilnMesh target)
        {
            NotePlace();
            target.Build(Description, builtCourse, Ground(), builtPlacement, builtObstacles.Shapes);
        }

        private protected override Recipe Snapshot()
        {
            NotePlace();
            return Recipe.Pipe(Description, builtCourse, Ground(), builtPlacement, builtObstacles.Shapes);
        }

        IGround Ground() => Terrain != null ? Terrain : physics;

        /// <summary>Readies the course and the ground, and keeps what <see cref="IsStale"/> compares.</summary>
        void NotePlace()
        {
            (builtCourse, builtPlacement, builtOn) = (WorldPorts(), transform.localToWorldMatrix, new TerrainWatch(Terrain));
            physics.For(Description, transform, Mesh, Terrain != null ? null : ends.Of(StartPort, EndPort, builtCourse));
            worldWaypoints.Clear();
            for (var i = 0; i < Description.Waypoints?.Count; i++) worldWaypoints.Add(builtPlacement.MultiplyPoint3x4(Description.Waypoints[i]));
            (builtCourse.Waypoints, builtCourse.TeeAxis) = (worldWaypoints, builtPlacement.MultiplyVector(Description.TeeAxis));
            Gather(builtObstacles);
            WakeThoseThatAvoidIt();
        }

        /// <summary>The description's course, with its two ports in world space.</summary>
        PipeCourse WorldPorts()
        {
            var course = PipeCourse.Of(Description);
            (course.Start, course.StartDirection) = Place(StartPort, course.Start, course.StartDirection);
            (course.End, course.EndDirection) = Place(EndPort, course.End, course.EndDirection);
            if (EndPort != null && EndPort.TryGetComponent(out KilnPort _)) course.EndDirection = -course.EndDirection;
            return course;
        }

        (Vector3, Vector3) Place(Transform port, Vector3 point, Vector3 direction)
        {
            if (port != null) return (port.position, port.forward);
            var placement = transform.localToWorldMatrix;
            return (placement.MultiplyPoint3x4(point), placement.MultiplyVector(direction));
        }
    }
}
