using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Shows an endless terrain in chunks that follow a target. They are built by the workers of the
    /// <see cref="BuildQueue"/>, applied within its budget, and never saved with the scene.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(Following.AfterCameraScripts)]
    [AddComponentMenu("Meshkiln/Kiln Terrain Streamer")]
    public sealed partial class KilnTerrainStreamer : MonoBehaviour
    {
        /// <summary>What the chunks follow. If null, the main camera, or else this object.</summary>
        [Tooltip("What the chunks follow. If empty, the main camera.")]
        public Transform Target;

        /// <summary>How far from the target there is ground, in metres.</summary>
        [Tooltip("How far from the target there is ground, in metres."), Min(0)]
        public float ViewDistance = 1000;

        /// <summary>How far chunks have every vertex. The detail halves here, and at each doubling of this.</summary>
        [Tooltip("How far chunks have every vertex. The detail halves here, and at each doubling of this."), Min(0)]
        public float DetailDistance = 200;

        /// <summary>How far chunks have a MeshCollider, and so every vertex. At 0 none has.</summary>
        [Tooltip("How far chunks have a Mesh Collider. 0 for no colliders."), Min(0)]
        public float ColliderDistance = 100;

        /// <summary>The chunks' material. If null, <see cref="Kiln.Material"/>.</summary>
        [Tooltip("The chunks' material. If empty, the package's, which shows the layers' colours.")]
        public Material Material;

        /// <summary>In Play mode the origin shifts when the target is this far from the world's. At 0 it never does.</summary>
        [Tooltip("When the target is this far from the world's origin, all is moved back, to keep positions precise. 0 for never."), Min(0)]
        public float ShiftDistance = 2000;

        /// <summary>What moves with the ground when the origin shifts.</summary>
        [Tooltip("What moves with the ground at a shift. With Nothing, a listener of OriginShifted must move the target.")]
        public ShiftedObjects ShiftMoves;

        /// <summary>
        /// The land. Its Rows and Columns are those of one chunk. Its origin is the cell at this
        /// object's position, and changes at each shift. Its Lod and NeighborLods are not used.
        /// </summary>
        public TerrainDesc Description = new TerrainDesc
        {
            Rows = 64,
            Columns = 64,
            CellSize = 2,
            Height = 160,
            NoiseScale = 0.003f,
            Octaves = 6,
            UVScale = 8,
            Layers = ColorLayer.Natural(),
            // HDRP's palette cannot blend the colours within a triangle.
            FlatShading = ColorPalette.IsNeeded,
        };

        // A script reload carries even private fields over, unless they say otherwise.
        [NonSerialized] ChunkField chunks;
        [NonSerialized] string error;
        [NonSerialized] bool isRunning, isDirty;

        /// <summary>Why the last change was refused, or a chunk or a shift failed. Otherwise null.</summary>
        public string Error => error;

        /// <summary>The chunks that were still to be built or rebuilt at the end of the last frame.</summary>
        public int PendingCount => chunks?.PendingCount ?? 0;

        internal (int Chunks, int Colliders, long Triangles) Counts => chunks?.Count() ?? default;

        Transform Followed => Following.Target(Target, transform);

        /// <summary>Builds the land anew, from the end of this frame. Call it after changing any field but the target.</summary>
        public void MarkDirty()
        {
            isDirty = true;
            if (isRunning) EditMode.RequestFrame();
        }

        /// <summary>Finishes all the chunks in view now, whatever the budget: behind a loading screen, say.</summary>
        public void Flush()
        {
            while (isRunning)
            {
                Stream();
                if (PendingCount == 0) return;
                Workers.WaitForStep();
                while (Workers.Step()) { }
            }
        }

        /// <summary>Destroys all that was made. An enabled component makes it again in its next frame.</summary>
        internal void Release()
        {
            chunks?.Destroy();
            (chunks, error, isDirty) = (null, null, true);
        }

        void OnEnable()
        {
            isRunning = true;
            MarkDirty();
            // Physics takes a step before the first LateUpdate.
            if (Application.isPlaying) Stream();
        }

        // Undo and redo come here too. Unity forbids making objects in it.
        void OnValidate() => MarkDirty();

        void LateUpdate()
        {
            Stream();
            if (chunks == null || !Application.isPlaying) return;
            chunks.Stock();
            ShiftIfFar();
        }

        // This also runs before a script reload, and before the component is destroyed.
        void OnDisable()
        {
            isRunning = false;
            Release();
        }

        void Stream()
        {
            if (chunks is { IsLost: true }) Release();
            var isPreviewNew = isDirty && !Application.isPlaying;
            if (isDirty) Restart();
            if (chunks == null) return;
            chunks.Match(transform);
            var point = transform.InverseTransformPoint(Followed.position);
            if (!float.IsFinite(point.x + point.z)) point = Vector3.zero;
            chunks.Follow(point, isPreviewNew ? Time.realtimeSinceStartupAsDouble + Following.PreviewSeconds : 0);
            if (error == null && chunks.Failure != null) Fail(chunks.Failure.Message);
        }

        /// <summary>A description that is refused leaves the last good land streaming.</summary>
        void Restart()
        {
            isDirty = false;
            try
            {
                var land = Argument.NotNull(Description, nameof(Description)).Copy();
                (land.Lod, land.NeighborLods) = (0, default);
                using (var trial = new KilnMesh()) trial.Build(land);
                var rings = new ChunkRings(land, ViewDistance, DetailDistance, ColliderDistance);
                var material = Material != null ? Material : Kiln.Material;
                chunks ??= new ChunkField(transform);
                chunks.Restart(land, rings, material, gameObject);
                (error, shiftsInARow) = (null, 0);
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                Fail(exception.Message);
            }
        }

        void Fail(string message)
        {
            if (message != error) Debug.LogError(message, this);
            error = message;
        }
    }
}
