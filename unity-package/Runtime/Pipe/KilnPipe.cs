using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Shows a pipe that lies on a terrain, or on the colliders below it. It follows its ports, its
    /// terrain and its own object. When a collider changes, call <see cref="KilnBehaviour.MarkDirty"/>.
    /// </summary>
    [AddComponentMenu("Meshkiln/Kiln Pipe")]
    [DefaultExecutionOrder(AfterTheGround)]
    public sealed class KilnPipe : KilnBehaviour
    {
        const int AfterTheGround = 100;

        /// <summary>If set, the pipe begins here and leaves along this object's forward axis.</summary>
        [Tooltip("If set, the pipe begins here and leaves along this object's forward (blue) axis.")]
        public Transform StartPort;

        /// <summary>If set, the pipe ends here and arrives along this object's forward axis.</summary>
        [Tooltip("If set, the pipe ends here and arrives along this object's forward (blue) axis.")]
        public Transform EndPort;

        /// <summary>If set, the pipe lies on this terrain in place of the colliders.</summary>
        [Tooltip("If set, the pipe lies on this terrain in place of the colliders, and follows its changes.")]
        public KilnTerrain Terrain;

        /// <summary>
        /// What to build. Its points and directions are in this object's frame, and its lengths in
        /// world units.
        /// </summary>
        public PipeDesc Description = new PipeDesc();

        readonly PhysicsGround physics = new PhysicsGround();
        [NonSerialized] PipePorts builtPorts;
        [NonSerialized] Matrix4x4 builtPlacement;
        [NonSerialized] (KilnTerrain Terrain, int Revision, Matrix4x4 Placement) builtOn;

        private protected override bool NeedsScene => true;

        private protected override bool LacksGround =>
            Terrain != null ? Terrain.Mesh == null && Terrain.Job != null : base.LacksGround;

        private protected override bool IsStale =>
            Description != null
            && !(transform.localToWorldMatrix.Equals(builtPlacement) && WorldPorts().IsSameAs(builtPorts)
                && IsOnSameTerrain());

        private protected override void Build(KilnMesh target)
        {
            NotePlace();
            target.Build(Description, builtPorts, Ground(), builtPlacement);
        }

        private protected override Recipe Snapshot()
        {
            NotePlace();
            return Recipe.Pipe(Description, builtPorts, Ground(), builtPlacement);
        }

        IGround Ground() => Terrain != null ? Terrain : physics;

        /// <summary>Readies the ground, and keeps what <see cref="IsStale"/> compares.</summary>
        void NotePlace()
        {
            physics.For(Description, transform, Mesh);
            (builtPorts, builtPlacement, builtOn) = (WorldPorts(), transform.localToWorldMatrix, TerrainNow());
        }

        (KilnTerrain Terrain, int Revision, Matrix4x4 Placement) TerrainNow() =>
            Terrain != null ? (Terrain, Terrain.Revision, Terrain.transform.localToWorldMatrix) : default;

        bool IsOnSameTerrain()
        {
            var now = TerrainNow();
            return ReferenceEquals(now.Terrain, builtOn.Terrain) && now.Revision == builtOn.Revision
                && now.Placement.Equals(builtOn.Placement);
        }

        PipePorts WorldPorts()
        {
            var (start, leaving) = Place(StartPort, Description.Start, Description.StartDirection);
            var (end, arriving) = Place(EndPort, Description.End, Description.EndDirection);
            return new PipePorts { Start = start, StartDirection = leaving, End = end, EndDirection = arriving };
        }

        (Vector3, Vector3) Place(Transform port, Vector3 point, Vector3 direction)
        {
            if (port != null) return (port.position, port.forward);
            var placement = transform.localToWorldMatrix;
            return (placement.MultiplyPoint3x4(point), placement.MultiplyVector(direction));
        }
    }
}
