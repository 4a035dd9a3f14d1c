using System;
using System.Collections.Generic;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>
    /// An LDraw model that can be edited, in native memory. An item is one placed part or submodel, and its
    /// number holds through edits, undo and redo. Calls act on the submodel that is open, and poses are in its
    /// frame. An edit that fails changes nothing. It works on any thread, one at a time.
    /// </summary>
    public sealed unsafe partial class BrickBuilder : IDisposable
    {
        /// <summary>In place of an item, where there is none.</summary>
        public const int NoItem = (int)MK_NO_ITEM;

        /// <summary>In place of a step: the last that the open submodel has.</summary>
        public const int LastStep = -1;

        readonly BuilderHandle handle = new BuilderHandle();

        /// <summary>Kept, so that following the changes makes no garbage.</summary>
        int[] changed = new int[16];

        /// <summary>Makes an empty model.</summary>
        /// <param name="library">Null is the few built-in bricks. It may be disposed before the builder is.</param>
        /// <param name="desc">The scale of all poses, and how scenes are loaded.</param>
        public BrickBuilder(LDrawLibrary library = null, LDrawDesc desc = null)
        {
            using var parts = LDrawLibrary.Lease(library);
            using var native = new NativeLDraw(desc);
            mk_builder* builder;
            mk_error error;
            Status.Check(mk_builder_create(parts.Pointer, native.Pointer, &builder, &error), &error);
            handle.Take(builder, library?.Share());
        }

        /// <summary>How many items the open submodel has.</summary>
        public int ItemCount => (int)Info.item_count;

        /// <summary>How many building steps the open submodel has. At least 1.</summary>
        public int StepCount => (int)Info.step_count;

        /// <summary>Names the model as it stands. An edit gives a new one, and undoing it gives the old one back.</summary>
        public long Revision => (long)Info.revision;

        /// <summary>The name of the submodel that is open.</summary>
        public string Submodel
        {
            get
            {
                using var builder = Lease();
                byte* name;
                mk_error error;
                Status.Check(mk_builder_get_current(builder.Pointer, &name, &error), &error);
                return Utf8.Read(name);
            }
        }

        mk_builder_info Info
        {
            get
            {
                using var builder = Lease();
                mk_builder_info info;
                Status.CheckQuery(mk_builder_get_info(builder.Pointer, &info, (nuint)sizeof(mk_builder_info)));
                return info;
            }
        }

        /// <summary>Takes a copy of <paramref name="options"/> for the calls to come.</summary>
        public void SetOptions(KilnOptions options)
        {
            using var builder = Lease();
            var native = Argument.NotNull(options, nameof(options)).ToNative(handle);
            mk_error error;
            Status.Check(mk_builder_set_options(builder.Pointer, &native, &error), &error);
            handle.Options = options.Copy();
        }

        /// <summary>The names of the model and, after it, of its submodels.</summary>
        public string[] GetSubmodels()
        {
            using var builder = Lease();
            for (var names = new IntPtr[16]; ;)
            {
                nuint count;
                mk_error error;
                fixed (IntPtr* data = names)
                {
                    var status = mk_builder_get_submodels(builder.Pointer, (byte**)data, (nuint)names.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref names)) return Utf8.Read((byte**)data, count);
                }
            }
        }

        /// <summary>The items, in the file's order.</summary>
        public int[] GetItems()
        {
            using var builder = Lease();
            var items = new int[ItemCount];
            nuint count;
            mk_error error;
            fixed (int* data = items)
                Status.Check(mk_builder_get_items(builder.Pointer, (uint*)data, (nuint)items.Length, &count, &error), &error);
            return items;
        }

        /// <summary>Describes an item, if the open submodel has it.</summary>
        public bool TryGetItem(int item, out BrickItem found)
        {
            using var builder = Lease();
            mk_builder_item native;
            mk_error error;
            Status.Check(mk_builder_get_item(builder.Pointer, (uint)item, &native, (nuint)sizeof(mk_builder_item), &error), &error);
            found = native.id == MK_NO_ITEM ? default : new BrickItem(&native);
            return found.Id != NoItem;
        }

        /// <summary>
        /// Fills <paramref name="items"/> with those that have been added, altered or removed since the last call,
        /// each once. Opening a file or entering a submodel changes them all.
        /// </summary>
        public void TakeChanged(List<int> items)
        {
            using var builder = Lease();
            Argument.NotNull(items, nameof(items));
            nuint count;
            mk_error error;
            while (true)
            {
                fixed (int* data = changed)
                {
                    var status = mk_builder_take_changed(builder.Pointer, (uint*)data, (nuint)changed.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref changed)) break;
                }
            }
            items.Clear();
            for (var i = 0; i < (int)count; i++) items.Add(changed[i]);
        }

        /// <summary>Loads one part or submodel at the origin: what to draw at the pose of an item.</summary>
        public void LoadPart(KilnScene scene, string name, int color)
        {
            using var builder = Lease();
            using var target = Argument.NotNull(scene, nameof(scene)).Lease();
            using var text = new Utf8(name, nameof(name));
            mk_error error;
            Status.Check(mk_builder_load_part(builder.Pointer, text.Pointer, Code(color), target.Pointer, &error), &error);
        }

        /// <summary>Loads the whole model, as if it were saved and loaded.</summary>
        public void LoadModel(KilnScene scene)
        {
            using var builder = Lease();
            using var target = Argument.NotNull(scene, nameof(scene)).Lease();
            mk_error error;
            Status.Check(mk_builder_load_model(builder.Pointer, target.Pointer, &error), &error);
        }

        /// <summary>Frees the native memory. Scenes loaded from it stay good.</summary>
        public void Dispose() => handle.Dispose();

        static uint Code(int color) => Argument.Count(color, "builder: color");

        LDrawLibrary.Loan<mk_builder> Lease() => new LDrawLibrary.Loan<mk_builder>(handle);

        sealed class BuilderHandle : Handle
        {
            /// <summary>Held open, since its read callback finds its way back through it.</summary>
            Handle library;

            public void Take(mk_builder* builder, Handle shared)
            {
                SetHandle((IntPtr)builder);
                library = shared;
            }

            protected override void Destroy()
            {
                mk_builder_destroy((mk_builder*)handle);
                library?.DangerousRelease();
            }
        }
    }
}
