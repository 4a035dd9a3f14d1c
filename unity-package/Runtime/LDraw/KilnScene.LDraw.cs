using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    public sealed unsafe partial class KilnScene
    {
        static readonly mk_ldraw_pack_file_write_delegate PackTaker = WrittenFile.Take;

        /// <summary>
        /// Loads an .ldr, .mpd, .dat or Studio .io file, or a pack. What it places is looked for in the
        /// file, in its folder, and then in <paramref name="library"/>, where null is the few built-in bricks.
        /// </summary>
        public void LoadLDraw(string path, LDrawLibrary library = null, LDrawDesc desc = null)
        {
            using var scene = Lease();
            using var parts = LDrawLibrary.Lease(library);
            using var text = new Utf8(path, nameof(path));
            using var native = new NativeLDraw(desc);
            mk_error error;
            Status.Check(mk_ldraw_load_file(scene.Pointer, parts.Pointer, text.Pointer, native.Pointer, &error), &error);
        }

        /// <summary>Loads a model or a pack from memory. The name stands for it in messages.</summary>
        public void LoadLDraw(
            ReadOnlySpan<byte> bytes, string name, LDrawLibrary library = null, LDrawDesc desc = null)
        {
            using var scene = Lease();
            using var parts = LDrawLibrary.Lease(library);
            using var text = new Utf8(name, nameof(name));
            using var native = new NativeLDraw(desc);
            mk_error error;
            fixed (byte* data = bytes)
            {
                var status = mk_ldraw_load_bytes(
                    scene.Pointer, parts.Pointer, text.Pointer, data, (nuint)bytes.Length, native.Pointer, &error);
                Status.Check(status, &error);
            }
        }

        /// <summary>
        /// Loads a file, and gives its pack: a zip of the model with just the parts, images and colours
        /// that it used. That loads with no library, at the resolution and with the stud logos given here.
        /// </summary>
        public byte[] PackLDraw(string path, LDrawLibrary library = null, LDrawDesc desc = null)
        {
            using var scene = Lease();
            using var parts = LDrawLibrary.Lease(library);
            using var text = new Utf8(path, nameof(path));
            using var native = new NativeLDraw(desc);
            using var pack = WrittenFile.Expect();
            mk_error error;
            var status = mk_ldraw_pack_file(scene.Pointer, parts.Pointer, text.Pointer, native.Pointer, PackTaker, pack.User, &error);
            Status.Check(status, &error);
            return pack.Bytes;
        }

        /// <summary>Loads a small built-in LDraw model.</summary>
        public void LoadLDrawSample(LDrawDesc desc = null)
        {
            using var scene = Lease();
            using var native = new NativeLDraw(desc);
            mk_error error;
            Status.Check(mk_ldraw_load_sample(scene.Pointer, native.Pointer, &error), &error);
        }
    }
}
