using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// A brick model to build on. It has a child object for each item of its <see cref="Builder"/>, and
    /// an edit of either shows in the other. The model is saved with the scene.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [AddComponentMenu("Meshkiln/Kiln Bricks")]
    public sealed partial class KilnBricks : MonoBehaviour
    {
        /// <summary>Metres to an LDraw unit in its own frame, as in an imported model. For another size, scale the object.</summary>
        public const float Unit = 0.018f;

        /// <summary>The enabled ones.</summary>
        internal static readonly HashSet<KilnBricks> Running = new HashSet<KilnBricks>();

        /// <summary>Where its parts come from.</summary>
        [Tooltip("Built In: a few plain bricks. Installed: this computer's LDraw library; a build takes the parts in use. Zip: the file below.")]
        public BrickSource PartsFrom;

        /// <summary>A zipped parts library, for <see cref="BrickSource.Zip"/>.</summary>
        [Tooltip("A zipped LDraw library, under a name that ends in .bytes.")]
        public TextAsset Zip;

        /// <summary>How its parts are made. Scale and Optimize are not used.</summary>
        public LDrawDesc Description = LDrawDesc.ForGames();

        /// <summary>What its materials are copied from, or null for the package's own.</summary>
        [Tooltip("What its materials are copied from. None: the package's own.")]
        public Material Template;

        // A script reload carries even private fields over, unless they say otherwise.
        [NonSerialized] BrickObjects objects;
        [NonSerialized] bool isDirty, areObjectsEdited;

        /// <summary>
        /// The model, in this object's frame. Its edits show at the end of the frame. The component owns it, and
        /// opens another when a field changes, so ask each time.
        /// </summary>
        public BrickBuilder Builder
        {
            get
            {
                EditMode.RequestFrame();
                return Current;
            }
        }

        /// <summary>Why the model could not be opened or its objects read. Otherwise null.</summary>
        [field: NonSerialized]
        public string Error { get; private set; }

        /// <summary>The builder, for questions and for edits that are flushed.</summary>
        internal BrickBuilder Current
        {
            get
            {
                if (isDirty) Close();
                if (builder == null) Reopen();
                else if (areObjectsEdited) Synchronize();
                if (Running.Contains(this)) objects.Draw();
                return builder;
            }
        }

        /// <summary>Null while it is disabled.</summary>
        internal BrickLooks Looks => objects?.Looks;

        /// <summary>Takes up changed fields. The model stays, and the builder's undo history goes.</summary>
        public void MarkDirty()
        {
            isDirty = areObjectsEdited = true;
            EditMode.RequestFrame();
        }

        /// <summary>Shows the builder's edits now.</summary>
        public void Flush()
        {
            _ = Current;
            WriteObjects();
        }

        /// <summary>
        /// Takes up the parts that a script has moved, copied, recoloured or destroyed as objects, as one undo of
        /// the builder's. What is done with the Editor's tools needs no call.
        /// </summary>
        public void ReadObjects()
        {
            areObjectsEdited = true;
            _ = Current;
        }

        /// <summary>The object that shows an item, or null.</summary>
        public KilnPart PartOf(int item)
        {
            Flush();
            return objects.PartOf(item);
        }

        /// <summary>The nearest part along a ray of the world, or null. It needs no colliders.</summary>
        public KilnPart Pick(Ray ray) => Current.Pick(ToLocal(ray), out var hit) ? PartOf(hit.Item) : null;

        internal Ray ToLocal(Ray ray) =>
            new Ray(transform.InverseTransformPoint(ray.origin), transform.InverseTransformVector(ray.direction).normalized);

        /// <summary>For the Editor, which cannot tell cheaply whose objects an edit touched.</summary>
        internal static void NoticeEdits()
        {
            foreach (var model in Running) model.areObjectsEdited = true;
            if (Running.Count > 0) EditMode.RequestFrame();
        }

        /// <summary>Destroys the meshes and materials. An enabled component makes them again in its next frame.</summary>
        internal void Release() => objects?.StopDrawing();

        /// <summary>As <see cref="Flush"/>, but a failure is logged, once, and not tried again until something changes.</summary>
        internal void TryFlush()
        {
            if (Error != null && builder == null && !isDirty && !areObjectsEdited) return;
            try
            {
                Flush();
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException or FormatException)
            {
                if (exception.Message != Error) Debug.LogError(exception.Message, this);
                Error = exception.Message;
            }
        }

        void OnEnable()
        {
            Running.Add(this);
            areObjectsEdited = true;
            EditMode.RequestFrame();
        }

        // Undo and redo come here too. Unity forbids making objects in it.
        void OnValidate() => MarkDirty();

        void LateUpdate() => TryFlush();

        // This also runs before a script reload, and before the component is destroyed.
        void OnDisable()
        {
            Running.Remove(this);
            if (Application.isPlaying) Release();
            else Close();
        }

        void OnDestroy() => Close();

        void Synchronize()
        {
            areObjectsEdited = false;
            WriteObjects();
            objects.Read(isFirst: false);
            Error = null;
        }

        void WriteObjects()
        {
            if (objects.Write() && NoteSubmodel()) objects.Redraw();
        }
    }

    /// <summary>Where a <see cref="KilnBricks"/> gets its parts.</summary>
    public enum BrickSource
    {
        /// <summary>The few bricks that need no library.</summary>
        BuiltIn = 0,

        /// <summary>This computer's LDraw library. A scene takes the parts that it uses into a build.</summary>
        Installed = 1,

        /// <summary>Its zip.</summary>
        Zip = 2,
    }
}
