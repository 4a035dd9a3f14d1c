using System;
using System.Runtime.InteropServices;
using AOT;

namespace Meshkiln
{
    /// <summary>Lets native code call a <see cref="SurfaceFunction"/>, for the length of one build.</summary>
    unsafe struct SurfaceCallback : IDisposable
    {
        static readonly NativeFunction Entry = Evaluate;

        /// <summary>Its user pointer is the address of one of these.</summary>
        public static readonly IntPtr Pointer = Marshal.GetFunctionPointerForDelegate(Entry);

        readonly int coordinateCount, resultCount;
        GCHandle function;

        public SurfaceCallback(SurfaceFunction function, SurfaceKind kind)
        {
            this.function = function == null ? default : GCHandle.Alloc(function);
            coordinateCount = kind is SurfaceKind.Height or SurfaceKind.Parametric ? 2 : 3;
            resultCount = kind == SurfaceKind.Parametric ? 3 : 1;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int NativeFunction(IntPtr user, float* points, float* results, UIntPtr count);

        public void Dispose()
        {
            if (function.IsAllocated) function.Free();
        }

        [MonoPInvokeCallback(typeof(NativeFunction))]
        static int Evaluate(IntPtr user, float* points, float* results, UIntPtr count)
        {
            try
            {
                var callback = (SurfaceCallback*)user;
                ((SurfaceFunction)callback->function.Target)(
                    new ReadOnlySpan<float>(points, (int)count * callback->coordinateCount),
                    new Span<float>(results, (int)count * callback->resultCount));
                return 0;
            }
            catch (Exception exception)
            {
                return Status.Carry(exception);
            }
        }
    }
}
