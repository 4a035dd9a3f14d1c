using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Meshkiln
{
    /// <summary>
    /// The base of the generators' components. While enabled, in edit mode too, it owns a Mesh and
    /// shows it in the object's MeshFilter and, if there is one, its MeshCollider. The Mesh is
    /// never saved with the scene.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public abstract partial class KilnBehaviour : MonoBehaviour
    {
        /// <summary>Whether a rebuild adds a MeshCollider to an object that has none.</summary>
        [Tooltip("Add a Mesh Collider, if there is none. A Mesh Collider on this object always follows the mesh.")]
        public bool GenerateCollider;

        /// <summary>Whether each rebuild unwraps the mesh into UV1.</summary>
        [Tooltip("Unwrap the mesh for baked lighting, at each rebuild.")]
        public bool GenerateLightmapUVs;

        /// <summary>How that is done.</summary>
        public UnwrapDesc Lightmap = Lightmapper.Defaults();

        /// <summary>Whether all but <see cref="Rebuild"/> builds in the <see cref="BuildQueue"/>.</summary>
        [Tooltip("Build off the main thread. The last mesh stays until the new one is ready.")]
        public bool BuildInBackground;

        /// <summary>The Inspector's form of <see cref="Rebuilt"/>.</summary>
        [Tooltip("Called after each good rebuild, when the mesh and the collider are in place.")]
        public UnityEvent OnRebuilt = new UnityEvent();

        readonly RendererMaterials materials = new RendererMaterials();
        readonly CollisionMesh collision = new CollisionMesh();
        readonly ColliderThrottle throttle = new ColliderThrottle();
        readonly WarningLog warningLog = new WarningLog();

        // A script reload carries even private fields over, unless they say otherwise.
        [NonSerialized] KilnMesh source;
        [NonSerialized] Mesh mesh;
        [NonSerialized] Material firstMaterial;
        [NonSerialized] string error;
        [NonSerialized] string[] warnings, lastWarnings;
        [NonSerialized] int triangleCount, revision;
        [NonSerialized] bool isRunning, isDirty, isShown, topologyChanged;

        private protected KilnBehaviour() { }

        /// <summary>Raised after each good rebuild, when the mesh and the collider are in place.</summary>
        public event Action<KilnBehaviour> Rebuilt;

        /// <summary>The last good build. Null before it, and while the component is disabled.</summary>
        public Mesh Mesh => isShown ? mesh : null;

        /// <summary>Why the last rebuild failed, or null.</summary>
        public string Error => error;

        /// <summary>What the last good build had to say.</summary>
        public IReadOnlyList<string> Warnings => warnings ?? Array.Empty<string>();

        /// <summary>The triangles of <see cref="Mesh"/>.</summary>
        public int TriangleCount => triangleCount;

        /// <summary>Whether the last good build replaced the indices too, as one in the background always does.</summary>
        public bool TopologyChanged => topologyChanged;

        /// <summary>Every component that is enabled.</summary>
        internal static HashSet<KilnBehaviour> Running { get; } = new HashSet<KilnBehaviour>();

        /// <summary>Changes whenever <see cref="Mesh"/> is refilled or taken away.</summary>
        internal int Revision => revision;

        /// <summary>Whether it has a use for <see cref="ShownSource"/>.</summary>
        private protected virtual bool KeepsSource => false;

        /// <summary>If it <see cref="KeepsSource"/>, the plan of <see cref="Mesh"/>, or null.</summary>
        private protected KilnMesh ShownSource => isShown ? source : null;

        /// <summary>Whether something other than the Inspector has made the mesh out of date.</summary>
        private protected virtual bool IsStale => false;

        /// <summary>The least time between two updates of the collider in Play mode.</summary>
        private protected virtual float ColliderSeconds => 0;

        /// <summary>Whether it waits for the rest of the scene to be enabled and built.</summary>
        private protected virtual bool NeedsScene => false;

        /// <summary>Whether <see cref="Load"/> gives the mesh, not <see cref="Build"/>.</summary>
        private protected virtual bool HasFile => false;

        /// <summary>What a loaded file's materials are copied from.</summary>
        private protected virtual Material MaterialTemplate => null;

        /// <summary>Asks for one rebuild at the end of this frame. Call it after changing a field.</summary>
        public void MarkDirty()
        {
            isDirty = true;
            if (isRunning) EditMode.RequestFrame();
        }

        /// <summary>
        /// Rebuilds now, on the main thread, and throws if that fails. A disabled component waits
        /// until it is enabled.
        /// </summary>
        public void Rebuild()
        {
            if (!isRunning) return;
            isDirty = false;
            CancelJob();
            try
            {
                BuildAndShow();
            }
            catch (Exception exception)
            {
                error = exception.Message;
                throw;
            }
            Succeed();
        }

        /// <summary>Destroys all that was made. An enabled component makes it again in its next frame.</summary>
        internal void Release()
        {
            CancelJob();
            MeshDisplay.Clear(this);
            TryGetComponent(out MeshRenderer meshRenderer);
            materials.Clear(meshRenderer);
            collision.Outdate();
            collision.DestroyOutdated();
            throttle.Reset();
            if (mesh != null) SourceMesh.Forget(mesh);
            Objects.Destroy(mesh);
            source?.Dispose();
            (source, mesh, firstMaterial, error, warnings) = (null, null, null, null, null);
            (triangleCount, isShown, isDirty) = (0, false, true);
            revision++;
        }

        private protected virtual void Build(KilnMesh target) { }

        private protected virtual void Load(KilnScene scene) { }

        /// <summary>Fills the renderer's slots for a mesh that is not a file's.</summary>
        private protected virtual void Dress(RendererMaterials slots, Renderer target, KilnMesh built) =>
            slots.ShowPlain(target, mesh.subMeshCount);

        void OnEnable()
        {
            isRunning = isDirty = true;
            Running.Add(this);
            MeshDisplay.Clear(this);
            if (NeedsScene) MarkDirty();
            else RebuildOrLog();
        }

        // Undo and redo come here too. Unity forbids making objects and assigning meshes in it.
        void OnValidate() => MarkDirty();

        void LateUpdate()
        {
            if (IsWaiting) return;
            if (isShown && !Application.isPlaying) Mend();
            var rebuilds = isDirty || IsStale;
            // A rebuild brings the collider along, unless it fails.
            if (throttle.IsBehind && (!rebuilds || error != null) && throttle.IsDue(ColliderSeconds))
                UpdateCollider(MeshDisplay.ColliderOf(this, add: false), triangleCount);
            if (rebuilds) RebuildOrLog();
        }

        // This also runs before a script reload, and before the component is destroyed.
        void OnDisable()
        {
            isRunning = false;
            Running.Remove(this);
            Release();
        }

        /// <summary>Undo, and applying or reverting a prefab, put back references that were saved empty.</summary>
        void Mend()
        {
            var meshRenderer = GetComponent<MeshRenderer>();
            var material = meshRenderer.sharedMaterial;
            var lostMaterials = material == null || (HasFile && material != firstMaterial) || materials.HasLostBlocks(meshRenderer);
            if (error == null && (mesh == null || lostMaterials)) isDirty = true;
            if (mesh == null) return;
            MeshDisplay.Show(this, mesh);
            if (triangleCount == 0 || isDirty || !TryGetComponent(out MeshCollider shape)) return;
            var solid = collision.For(mesh);
            if (shape.sharedMesh != solid) shape.sharedMesh = solid;
        }

        void RebuildOrLog()
        {
            var lastError = error;
            try
            {
                if (BuildInBackground) StartJob();
                else Rebuild();
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                Fail(exception, lastError);
            }
        }

        void BuildAndShow()
        {
            source ??= new KilnMesh();
            using var scene = HasFile ? new KilnScene() : null;
            // Unwrapping replaces the plan that queries need, so they get a build of their own.
            using var apart = GenerateLightmapUVs && KeepsSource ? new KilnMesh() : null;
            var built = apart ?? source;
            if (scene != null) Load(scene);
            else Build(built);
            scene?.Flatten(built);
            if (GenerateLightmapUVs) built.Unwrap(Lightmap);
            if (apart != null) Build(source);
            topologyChanged = built.ApplyTo(OwnMesh());
            collision.Outdate();
            var shape = MeshDisplay.ColliderOf(this, GenerateCollider);
            if (throttle.IsDue(ColliderSeconds)) UpdateCollider(shape, built.TriangleCount);
            else throttle.FallBehind();
            Show(built, scene);
        }

        void UpdateCollider(MeshCollider shape, int triangles)
        {
            if (shape == null)
            {
                throttle.Reset();
                return;
            }
            Colliders.Assign(shape, triangles > 0 ? collision.For(mesh) : null);
            throttle.CatchUp();
        }

        Mesh OwnMesh()
        {
            if (mesh == null) mesh = new Mesh { name = name, hideFlags = HideFlags.DontSave };
            return mesh;
        }

        /// <summary>Follows a change of the mesh. <paramref name="scene"/> is null but for a file.</summary>
        void Show(KilnMesh built, KilnScene scene)
        {
            (isShown, triangleCount) = (true, built.TriangleCount);
            revision++;
            MeshDisplay.Show(this, mesh);
            var meshRenderer = GetComponent<MeshRenderer>();
            if (scene != null)
            {
                warnings = scene.GetWarnings().Concat(built.GetWarnings()).ToArray();
                WarningLog.Report(warnings, this);
                materials.ShowScene(meshRenderer, scene, built, MaterialTemplate);
            }
            else
            {
                warnings = built.Info.WarningCount == 0 ? null : lastWarnings = built.RefreshWarnings(lastWarnings);
                warningLog.ReportIfNew(built, this);
                Dress(materials, meshRenderer, built);
            }
            firstMaterial = meshRenderer.sharedMaterial;
        }

        void Succeed()
        {
            error = null;
            collision.DestroyOutdated();
            Listeners.Tell(Rebuilt, this, this);
            Listeners.Tell(static it => it?.Invoke(), OnRebuilt, this);
        }

        void Fail(Exception exception, string lastError)
        {
            error = exception.Message;
            if (error != lastError) Debug.LogError(error, this);
        }
    }
}
