using System;
using UnityEngine;

namespace Meshkiln
{
    // The objects say where the open submodel's items are, so Unity's undo and prefabs need nothing more. The saved
    // file holds all the rest: comments, other submodels, and the numbers as they were typed.
    public sealed partial class KilnBricks : ISerializationCallbackReceiver
    {
        /// <summary>The Editor puts its own search here.</summary>
        internal static Func<LDrawLibrary> OpenInstalled = LDrawLibrary.OpenInstalled;

        /// <summary>The .mpd file, in Base64. As an array, each of its bytes would be a prefab's override.</summary>
        [SerializeField, HideInInspector] string model = "";

        /// <summary>The open submodel, or "" for the main one.</summary>
        [SerializeField, HideInInspector] string submodel = "";

        /// <summary>In a build, the parts that it took from the installed library.</summary>
        [SerializeField, HideInInspector] internal byte[] Pack = Array.Empty<byte>();

        [NonSerialized] BrickBuilder builder;
        [NonSerialized] LDrawLibrary ownLibrary, givenLibrary;
        [NonSerialized] long storedRevision;
        [NonSerialized] string mainName;

        /// <summary>What the builder was opened from or last saved as. An undo may put something else in the fields.</summary>
        [NonSerialized] (string Model, string Submodel) stored;

        /// <summary>The library in use, to search. One that you set overrules <see cref="PartsFrom"/>, and is yours to dispose.</summary>
        public LDrawLibrary Library
        {
            get
            {
                if (isDirty) Close();
                return givenLibrary ?? (ownLibrary ??= OpenLibrary());
            }
            set
            {
                givenLibrary = value;
                MarkDirty();
            }
        }

        /// <summary>The description that its builder has.</summary>
        internal LDrawDesc FittedDescription
        {
            get
            {
                var desc = Description?.Copy() ?? new LDrawDesc();
                (desc.Scale, desc.Optimize) = (Unit, false);
                return desc;
            }
        }

        /// <summary>Replaces the model and its objects with an .ldr or .mpd file's content. The name stands for it in messages.</summary>
        public void Load(ReadOnlySpan<byte> bytes, string name)
        {
            var opened = BrickBuilder.Open(bytes, name, Library, FittedDescription);
            UndoableEdits.Change(() => (model, submodel) = (Convert.ToBase64String(opened.Save()), ""), this);
            Release();
            builder?.Dispose();
            Use(opened);
            stored = (model, submodel);
            objects.Clear();
            Flush();
        }

        /// <summary>Saves the model as .ldr or .mpd, by the path's ending. Parts that share a parent object become a submodel.</summary>
        public void Save(string path)
        {
            using var copy = CopyBuilder();
            if (submodel != "") copy.Enter(submodel);
            Kiln.ReadHierarchy(transform, copy, Library);
            copy.Save(path);
        }

        /// <summary>An equal one, in its main submodel.</summary>
        internal BrickBuilder CopyBuilder()
        {
            ReadObjects();
            return BrickBuilder.Open(builder.Save(), gameObject.name, Library, FittedDescription);
        }

        void ISerializationCallbackReceiver.OnBeforeSerialize() => Store();

        void ISerializationCallbackReceiver.OnAfterDeserialize() { }

        LDrawLibrary OpenLibrary() => PartsFrom switch
        {
            BrickSource.Zip when Zip == null => throw Argument.Invalid("Parts From is Zip, and Zip is empty"),
            BrickSource.Zip => new LDrawLibrary(Zip.bytes),
            BrickSource.Installed when Pack?.Length > 0 => new LDrawLibrary(Pack),
            BrickSource.Installed => OpenInstalled() ?? LDrawLibrary.OpenBuiltIn(),
            _ => LDrawLibrary.OpenBuiltIn(),
        };

        void Reopen()
        {
            areObjectsEdited = false;
            Use(string.IsNullOrEmpty(model)
                ? new BrickBuilder(Library, FittedDescription)
                : BrickBuilder.Open(Convert.FromBase64String(model), gameObject.name, Library, FittedDescription));
            try
            {
                if (!string.IsNullOrEmpty(submodel)) builder.Enter(submodel);
                objects.Read(isFirst: true);
                builder.ClearHistory();
                stored = (model, submodel);
            }
            catch
            {
                stored = default;
                Close();
                throw;
            }
        }

        void Use(BrickBuilder opened)
        {
            (builder, mainName, storedRevision) = (opened, opened.Submodel, opened.Revision);
            (Error, areObjectsEdited) = (null, false);
            objects = new BrickObjects(opened, Library, transform, Template);
        }

        /// <summary>Gives whether the builder has entered another submodel.</summary>
        bool NoteSubmodel()
        {
            var open = builder.Submodel;
            if (open == (submodel != "" ? submodel : mainName)) return false;
            Store();
            UndoableEdits.Change(() => submodel = stored.Submodel = open == mainName ? "" : open, this);
            return true;
        }

        void Store()
        {
            if (builder == null || stored != (model, submodel) || builder.Revision == storedRevision) return;
            model = stored.Model = Convert.ToBase64String(builder.Save());
            storedRevision = builder.Revision;
        }

        void Close()
        {
            Store();
            Release();
            builder?.Dispose();
            ownLibrary?.Dispose();
            (builder, objects, ownLibrary, isDirty) = (null, null, null, false);
        }
    }
}
