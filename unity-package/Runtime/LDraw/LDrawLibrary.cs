using System;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>
    /// A library of LDraw parts and colours. Keep it for many models. Any number of threads may
    /// load from it at once.
    /// </summary>
    public sealed unsafe partial class LDrawLibrary : IDisposable
    {
        readonly LibraryHandle handle = new LibraryHandle();

        /// <summary>Opens a zip such as ldraw.org's complete.zip, an ldraw folder, or the folder above one.</summary>
        public LDrawLibrary(string path)
        {
            using var text = new Utf8(path, nameof(path));
            mk_ldraw_library* library;
            mk_error error;
            Status.Check(mk_ldraw_library_open(text.Pointer, &library, &error), &error);
            handle.Take(library);
        }

        /// <summary>Opens a zip that is in memory, and keeps a copy of it.</summary>
        public LDrawLibrary(ReadOnlySpan<byte> zip)
        {
            mk_ldraw_library* library;
            mk_error error;
            fixed (byte* data = zip)
                Status.Check(mk_ldraw_library_open_bytes(data, (nuint)zip.Length, &library, &error), &error);
            handle.Take(library);
        }

        LDrawLibrary() { }

        /// <summary>What messages call it: its path, if it has one.</summary>
        public string Name
        {
            get
            {
                using var library = Lease(this);
                byte* name;
                mk_error error;
                Status.Check(mk_ldraw_library_get_name(library.Pointer, &name, &error), &error);
                return Utf8.Read(name);
            }
        }

        /// <summary>
        /// Opens the library that the environment variable LDRAWDIR names, or else the first in the
        /// usual folders of LDraw and Studio. Gives null if there is none.
        /// </summary>
        public static LDrawLibrary OpenInstalled()
        {
            var installed = new LDrawLibrary();
            mk_ldraw_library* library;
            mk_error error;
            Status.Check(mk_ldraw_library_open_installed(&library, &error), &error);
            installed.handle.Take(library);
            return library == null ? null : installed;
        }

        /// <summary>Closes the library. Scenes loaded from it stay good.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>Null gives a null pointer, which stands for the built-in bricks.</summary>
        internal static Loan<mk_ldraw_library> Lease(LDrawLibrary library) =>
            library == null ? default : new Loan<mk_ldraw_library>(library.handle);

        /// <summary>Keeps the library open, even if it is disposed, until the handle is released once more.</summary>
        internal Handle Share()
        {
            var added = false;
            handle.DangerousAddRef(ref added);
            return handle;
        }

        /// <summary>A lease that also lets go of the last file that its call read.</summary>
        internal readonly ref struct Loan<T> where T : unmanaged
        {
            readonly Lease<T> lease;

            public Loan(Handle owner) => lease = new Lease<T>(owner);

            public T* Pointer => lease.Pointer;

            public void Dispose()
            {
                Unpin();
                lease.Dispose();
            }
        }

        sealed class LibraryHandle : Handle
        {
            /// <summary>The user's callback, if it has one.</summary>
            public Func<string, byte[]> Read { get; set; }

            public void Take(mk_ldraw_library* library) => SetHandle((IntPtr)library);

            protected override void Destroy() => mk_ldraw_library_destroy((mk_ldraw_library*)handle);
        }
    }
}
