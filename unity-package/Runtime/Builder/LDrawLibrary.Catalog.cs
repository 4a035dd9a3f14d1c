using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class LDrawLibrary
    {
        /// <summary>What searches have given, by index, so that typing makes each part once.</summary>
        LDrawPart[] parts = Array.Empty<LDrawPart>();

        /// <summary>Opens the few built-in bricks, which a null library stands for, so that they can be searched.</summary>
        public static LDrawLibrary OpenBuiltIn()
        {
            var builtIn = new LDrawLibrary();
            mk_ldraw_library* library;
            mk_error error;
            Status.Check(mk_ldraw_library_open_builtin(&library, &error), &error);
            builtIn.handle.Take(library);
            return builtIn;
        }

        /// <summary>
        /// Reads the title of each part, with the threads, progress and cancellation of <paramref name="options"/>,
        /// unless that has been done. The first search does it otherwise. A library in a file system of your own
        /// must have a "parts.lst", in which each line begins with the name of a part.
        /// </summary>
        public void ReadCatalog(KilnOptions options = null)
        {
            using var library = Lease(this);
            using var listener = new Listener { Options = options?.Copy() ?? new KilnOptions() };
            var native = listener.Options.ToNative(listener);
            mk_error error;
            Status.Check(mk_ldraw_library_read_catalog(library.Pointer, &native, &error), &error);
        }

        /// <summary>
        /// Finds the parts that have each word of <paramref name="query"/> in their number, title, category or
        /// keywords, the best first. A size may be written "2x4", "2 x 4" or "4x2".
        /// </summary>
        /// <param name="query">Null or empty finds every part.</param>
        /// <param name="category">One of <see cref="GetCategories"/> to keep to, or null.</param>
        /// <param name="limit">The most parts to give.</param>
        public LDrawPart[] Search(string query, string category = null, int limit = int.MaxValue)
        {
            using var library = Lease(this);
            using var words = new Utf8(query ?? "", nameof(query));
            using var shelf = new Utf8(category ?? "", nameof(category));
            var most = (int)Argument.Count(limit, "ldraw: limit");
            var known = Parts(library.Pointer);
            var indices = new uint[Math.Min(most, known.Length)];
            nuint count;
            mk_error error;
            fixed (uint* data = indices)
            {
                var status = mk_ldraw_library_search(
                    library.Pointer, words.Pointer, shelf.Pointer, data, (nuint)indices.Length, &count, &error);
                Status.Check(status, &error);
            }
            var found = new LDrawPart[Math.Min(indices.Length, (int)count)];
            for (var i = 0; i < found.Length; i++) found[i] = known[indices[i]] ??= Part(library.Pointer, indices[i]);
            return found;
        }

        /// <summary>The categories that have parts, from A to Z.</summary>
        public string[] GetCategories()
        {
            using var library = Lease(this);
            for (var names = new IntPtr[128]; ;)
            {
                nuint count;
                mk_error error;
                fixed (IntPtr* data = names)
                {
                    var status = mk_ldraw_library_get_categories(library.Pointer, (byte**)data, (nuint)names.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref names)) return Utf8.Read((byte**)data, count);
                }
            }
        }

        /// <summary>The colours that a part can be given, by their codes.</summary>
        public LDrawColor[] GetColors()
        {
            using var library = Lease(this);
            nuint count;
            mk_error error;
            var codes = new uint[256];
            while (true)
            {
                fixed (uint* data = codes)
                {
                    var status = mk_ldraw_library_get_colors(library.Pointer, data, (nuint)codes.Length, &count, &error);
                    if (Status.Fits(status, &error, count, ref codes)) break;
                }
            }
            var colors = new LDrawColor[count];
            for (var i = 0; i < colors.Length; i++)
            {
                mk_material material;
                var size = (nuint)sizeof(mk_material);
                Status.Check(mk_ldraw_library_get_material(library.Pointer, codes[i], &material, size, &error), &error);
                colors[i] = new LDrawColor((int)codes[i], new SceneMaterial(&material));
            }
            return colors;
        }

        /// <summary>A place for each part.</summary>
        LDrawPart[] Parts(mk_ldraw_library* library)
        {
            if (parts.Length > 0) return parts;
            byte everything = 0;
            nuint count;
            mk_error error;
            Status.Check(mk_ldraw_library_search(library, &everything, null, null, 0, &count, &error), &error);
            return parts = new LDrawPart[count];
        }

        static LDrawPart Part(mk_ldraw_library* library, uint index)
        {
            mk_ldraw_part part;
            mk_error error;
            Status.Check(mk_ldraw_library_get_part(library, index, &part, (nuint)sizeof(mk_ldraw_part), &error), &error);
            return new LDrawPart(&part);
        }

        /// <summary>Holds the options of one call, as many threads may use a library at once.</summary>
        sealed class Listener : Handle
        {
            protected override void Destroy() { }
        }
    }
}
