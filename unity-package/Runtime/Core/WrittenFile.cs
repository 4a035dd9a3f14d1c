using System;
using System.Runtime.InteropServices;
using AOT;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>Takes the file that a native call hands to its write callback.</summary>
    readonly unsafe struct WrittenFile : IDisposable
    {
        readonly GCHandle bytes;

        WrittenFile(GCHandle bytes) => this.bytes = bytes;

        /// <summary>What to give the call beside <see cref="Take"/>.</summary>
        public void* User => (void*)GCHandle.ToIntPtr(bytes);

        public byte[] Bytes => (byte[])bytes.Target;

        public static WrittenFile Expect() => new WrittenFile(GCHandle.Alloc(null));

        /// <summary>The delegates of all write callbacks have this one signature.</summary>
        [MonoPInvokeCallback(typeof(mk_ldraw_pack_file_write_delegate))]
        public static int Take(void* user, byte* data, nuint length)
        {
            try
            {
                var file = GCHandle.FromIntPtr((IntPtr)user);
                file.Target = new ReadOnlySpan<byte>(data, checked((int)length)).ToArray();
                return 0;
            }
            catch (Exception exception)
            {
                return Status.Carry(exception);
            }
        }

        public void Dispose() => bytes.Free();
    }
}
