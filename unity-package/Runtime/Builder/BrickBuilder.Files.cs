using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>The files that a model is saved as.</summary>
    public enum LDrawFormat
    {
        /// <summary>The model and its submodels.</summary>
        Mpd = (int)MK_LDRAW_MPD,

        /// <summary>One list of parts: each placed submodel is replaced by what it holds.</summary>
        Ldr = (int)MK_LDRAW_LDR,
    }

    public sealed unsafe partial class BrickBuilder
    {
        static readonly mk_builder_save_write_delegate FileTaker = WrittenFile.Take;

        /// <summary>A new builder that has loaded a file's content.</summary>
        internal static BrickBuilder Open(ReadOnlySpan<byte> bytes, string name, LDrawLibrary library = null, LDrawDesc desc = null)
        {
            var builder = new BrickBuilder(library, desc);
            try
            {
                builder.Load(bytes, name);
                return builder;
            }
            catch
            {
                builder.Dispose();
                throw;
            }
        }

        /// <summary>
        /// Replaces the model with an .ldr, .mpd or Studio .io file's, and forgets the edits that could be undone.
        /// Parts that run into each other stay where they are.
        /// </summary>
        public void Load(string path)
        {
            using var builder = Lease();
            using var text = new Utf8(path, nameof(path));
            mk_error error;
            Status.Check(mk_builder_open_file(builder.Pointer, text.Pointer, &error), &error);
        }

        /// <summary>The same from memory. The name stands for the model in messages.</summary>
        public void Load(ReadOnlySpan<byte> bytes, string name)
        {
            using var builder = Lease();
            using var text = new Utf8(name, nameof(name));
            mk_error error;
            fixed (byte* data = bytes)
                Status.Check(mk_builder_open_bytes(builder.Pointer, text.Pointer, data, (nuint)bytes.Length, &error), &error);
        }

        /// <summary>What the last file that was loaded had to say.</summary>
        public string[] GetWarnings()
        {
            using var builder = Lease();
            var warnings = new string[Info.warning_count];
            for (var i = 0u; i < warnings.Length; i++)
            {
                byte* text;
                mk_error error;
                Status.Check(mk_builder_get_warning(builder.Pointer, i, &text, &error), &error);
                warnings[i] = Utf8.Read(text);
            }
            return warnings;
        }

        /// <summary>Gives the model as a file, without the built-in bricks that it places.</summary>
        public byte[] Save(LDrawFormat format = LDrawFormat.Mpd)
        {
            using var builder = Lease();
            using var file = WrittenFile.Expect();
            mk_error error;
            Status.Check(mk_builder_save(builder.Pointer, (uint)format, FileTaker, file.User, &error), &error);
            return file.Bytes;
        }

        /// <summary>
        /// Saves the model as .ldr or .mpd, by the path's ending, with the built-in bricks that it places, so that
        /// other programs draw them. A failure leaves an earlier file whole.
        /// </summary>
        public void Save(string path)
        {
            using var builder = Lease();
            using var text = new Utf8(path, nameof(path));
            mk_error error;
            Status.Check(mk_builder_save_file(builder.Pointer, text.Pointer, &error), &error);
        }
    }
}
