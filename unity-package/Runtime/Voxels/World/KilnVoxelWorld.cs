using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Shows a <see cref="VoxelWorld"/> around a target, and follows its edits. The chunks are meshed
    /// on the main thread, and never saved with the scene.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(Following.AfterCameraScripts)]
    [AddComponentMenu("Meshkiln/Kiln Voxel World")]
    public sealed partial class KilnVoxelWorld : MonoBehaviour
    {
        /// <summary>What the distances count from. If null, the main camera, or else this object.</summary>
        [Tooltip("What the distances count from. If empty, the main camera.")]
        public Transform Target;

        /// <summary>How far from the target chunks are shown, in this object's metres.</summary>
        [Tooltip("How far from the target chunks are shown, in metres."), Min(0)]
        public float ViewDistance = 400;

        /// <summary>How far chunks show every cell. The detail halves here, and at each doubling of this.</summary>
        [Tooltip("How far chunks show every cell. The detail halves here, and at each doubling of this."), Min(0)]
        public float DetailDistance = 160;

        /// <summary>How far chunks have BoxColliders, in Play mode. At 0 none has.</summary>
        [Tooltip("How far chunks have Box Colliders, in Play mode. 0 for no colliders."), Min(0)]
        public float ColliderDistance = 16;

        /// <summary>The milliseconds that a frame may spend on meshing. A small edit shows whatever this is.</summary>
        [Tooltip("The milliseconds that a frame may spend on meshing. A small edit shows whatever this is."), Min(0)]
        public float BudgetMilliseconds = 2;

        /// <summary>How to mesh the chunks. Its Lod and FirstCell are not used.</summary>
        public VoxelDesc Description = new VoxelDesc { Greedy = true, Occlusion = true, Blocks = BlockType.Starter() };

        /// <summary>What the blocks are drawn with.</summary>
        [Tooltip("A block texture, or materials of your own.")]
        public VoxelMaterials Materials = new VoxelMaterials();

        /// <summary>What the world holds at first.</summary>
        [Tooltip("What the world holds at first.")]
        public VoxelWorldStart StartFrom;

        /// <summary>The land to start from, with a column of cells for each of its own, from the cell (0, 0, 0) on.</summary>
        public TerrainDesc Terrain = new TerrainDesc { Rows = 128, Columns = 128, Height = 40, NoiseScale = 0.015f, Octaves = 3 };

        /// <summary>What the land is made of, from its surface down.</summary>
        [Tooltip("What the land is made of, from its surface down. The last goes on to the bottom.")]
        public List<Stratum> Strata = new List<Stratum> { new Stratum(1, 1), new Stratum(3, 2), new Stratum(1, 3) };

        /// <summary>A saved world to start from.</summary>
        [Tooltip("A saved world, under a name that ends in .bytes.")]
        public TextAsset File;

        // A script reload carries even private fields over, unless they say otherwise.
        [NonSerialized] WorldView view;
        [NonSerialized] string error;
        [NonSerialized] bool isRunning, isDirty;

        /// <summary>Raised at the end of a frame, for each chunk whose mesh its edits may have changed.</summary>
        public event Action<Vector3Int> ChunkChanged;

        /// <summary>Why the start or the last change was refused, or a chunk failed. Otherwise null.</summary>
        public string Error => startError ?? error;

        /// <summary>The chunks that were still to be meshed at the end of the last frame.</summary>
        public int PendingCount => view?.PendingCount ?? 0;

        internal (int Chunks, int Colliders, long Triangles) Counts => view?.Count() ?? default;

        Transform Followed => Following.Target(Target, transform);

        /// <summary>
        /// Takes up changed fields at the end of this frame, and meshes all again. In Play mode the cells
        /// stay. An edit of cells needs no call.
        /// </summary>
        public void MarkDirty()
        {
            isDirty = isStartStale = true;
            if (isRunning) EditMode.RequestFrame();
        }

        /// <summary>Finishes all the chunks in view now, whatever the budget: behind a loading screen, say.</summary>
        public void Flush()
        {
            if (isRunning) Show(double.PositiveInfinity);
        }

        /// <summary>Destroys all the objects that were made. An enabled component makes them again in its next frame.</summary>
        internal void Release()
        {
            view?.Destroy();
            (view, error, isDirty) = (null, null, true);
        }

        void OnEnable()
        {
            isRunning = true;
            MarkDirty();
            // Physics takes a step before the first LateUpdate.
            if (Application.isPlaying) Show(0);
        }

        // Undo and redo come here too. Unity forbids making objects in it.
        void OnValidate() => MarkDirty();

        void LateUpdate()
        {
            Show(Application.isPlaying ? BudgetMilliseconds / 1000.0 : Following.PreviewSeconds);
            if (PendingCount > 0 && !Application.isPlaying) EditMode.RequestFrame();
        }

        // This also runs before a script reload, and before the component is destroyed.
        void OnDisable()
        {
            isRunning = false;
            Release();
            if (!Application.isPlaying) FreeWorld();
        }

        void OnDestroy() => FreeWorld();

        void Show(double seconds)
        {
            var deadline = Time.realtimeSinceStartupAsDouble + seconds;
            if (view is { IsLost: true }) Release();
            var cells = World;
            if (isDirty) TakeUpFields();
            if (view is not { IsStyled: true }) return;
            view.Match(transform);
            var point = transform.InverseTransformPoint(Followed.position);
            view.Follow(cells, float.IsFinite(point.x + point.y + point.z) ? point : Vector3.zero, deadline);
            if (error == null && view.Failure != null) Fail(ref error, view.Failure);
            // A listener may disable this, or flush it.
            while (view != null && view.Edited.TryDequeue(out var chunk)) Listeners.Tell(ChunkChanged, chunk, this);
        }

        /// <summary>Fields that are refused leave the last good ones in force.</summary>
        void TakeUpFields()
        {
            isDirty = false;
            try
            {
                var desc = Argument.NotNull(Description, nameof(Description)).Copy();
                (desc.Lod, desc.FirstCell) = (0, Vector3Int.zero);
                using (var trial = new KilnMesh()) trial.Build(new int[1, 1, 1], desc);
                BlockMaterials.Check(Materials, desc);
                var ranges = new WorldRanges(desc, ViewDistance, DetailDistance, Application.isPlaying ? ColliderDistance : 0);
                Argument.Amount(BudgetMilliseconds, "voxel world: BudgetMilliseconds");
                view ??= new WorldView(transform);
                view.Restyle(desc, ranges, Materials, gameObject);
                error = null;
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                Fail(ref error, exception);
            }
        }

        void Fail(ref string last, Exception exception)
        {
            if (exception.Message != last) Debug.LogError(exception.Message, this);
            last = exception.Message;
        }
    }

    /// <summary>What a <see cref="KilnVoxelWorld"/> holds at first.</summary>
    public enum VoxelWorldStart
    {
        /// <summary>Its terrain and strata.</summary>
        Terrain = 0,

        /// <summary>Its file.</summary>
        File = 1,

        /// <summary>Nothing.</summary>
        Empty = 2,
    }
}
