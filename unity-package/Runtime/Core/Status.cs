using System;
using System.Runtime.ExceptionServices;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>Turns what a native call returned into an exception.</summary>
    static unsafe class Status
    {
        [ThreadStatic] static Exception carried;

        /// <summary>
        /// Keeps a callback's exception, which must not unwind through native code, for
        /// <see cref="Check"/> to throw. Gives what the callback returns to cancel the call.
        /// </summary>
        public static int Carry(Exception exception)
        {
            carried ??= exception;
            return 1;
        }

        public static void Check(int status, mk_error* error)
        {
            if (status == MK_OK) return;
            if (carried is Exception thrown)
            {
                carried = null;
                ExceptionDispatchInfo.Capture(thrown).Throw();
            }
            var file = error->file[0] == 0 ? null : Utf8.Read(error->file);
            throw new MeshkilnException(
                (ErrorCode)status, Utf8.Read(error->message), file, (int)error->line);
        }

        /// <summary>After a call that lists items: whether they fitted. If not, the array is replaced for another try.</summary>
        public static bool Fits<T>(int status, mk_error* error, nuint count, ref T[] items)
        {
            if (status != MK_ERROR_BUFFER_TOO_SMALL) Check(status, error);
            else items = new T[Math.Max(checked((int)count), 2L * items.Length)];
            return status == MK_OK;
        }

        /// <summary>For a query with no error struct, which fails only on a handle in use.</summary>
        public static void CheckQuery(int status)
        {
            if (status != MK_OK)
                throw new MeshkilnException((ErrorCode)status, "it cannot be read while it is built");
        }
    }
}
