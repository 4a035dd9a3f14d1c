using System;
using System.Runtime.InteropServices;
using System.Threading;
using AOT;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>How a <see cref="KilnMesh"/> or a <see cref="KilnScene"/> builds and reports.</summary>
    public sealed unsafe class KilnOptions
    {
        static readonly ProgressFunction Reporter = Report;
        static readonly IntPtr ReporterPointer = Marshal.GetFunctionPointerForDelegate(Reporter);

        /// <summary>The most threads that a build may use, the caller's included. From 1 to 256.</summary>
        public int Threads = 1;

        /// <summary>A build that needs more vertices is refused before it allocates.</summary>
        public int MaxVertices = 1 << 28;

        /// <summary>
        /// Hears how far a build has come, from 0 to 1, on the thread that builds. If it throws, the
        /// build stops and throws the same exception.
        /// </summary>
        public Action<float> Progress;

        /// <summary>Stops a build with an <see cref="OperationCanceledException"/>.</summary>
        public CancellationToken Cancellation;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int ProgressFunction(IntPtr user, float share);

        internal KilnOptions Copy() => (KilnOptions)MemberwiseClone();

        internal mk_options ToNative(Handle owner)
        {
            mk_options native;
            mk_options_init(&native, (nuint)sizeof(mk_options));
            native.threads = Threads;
            native.max_vertices = Argument.Count(MaxVertices, "options: MaxVertices");
            if (Progress != null || Cancellation.CanBeCanceled)
            {
                native.progress = (void*)ReporterPointer;
                native.progress_user = (void*)owner.User;
            }
            return native;
        }

        [MonoPInvokeCallback(typeof(ProgressFunction))]
        static int Report(IntPtr user, float share)
        {
            try
            {
                var options = ((Handle)GCHandle.FromIntPtr(user).Target).Options;
                options.Progress?.Invoke(share);
                options.Cancellation.ThrowIfCancellationRequested();
                return 0;
            }
            catch (Exception exception)
            {
                return Status.Carry(exception);
            }
        }
    }
}
