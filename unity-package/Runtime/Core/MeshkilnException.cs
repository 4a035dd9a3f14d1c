using System;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>The kinds of failure.</summary>
    public enum ErrorCode
    {
        /// <summary>The native library is missing, or older than this package.</summary>
        LibraryUnavailable = -1,

        /// <summary>A field or an argument is out of its range.</summary>
        InvalidArgument = MK_ERROR_INVALID_ARGUMENT,

        /// <summary>A buffer is too short.</summary>
        BufferTooSmall = MK_ERROR_BUFFER_TOO_SMALL,

        /// <summary>The job is past the vertex budget, or past a stated limit.</summary>
        TooLarge = MK_ERROR_TOO_LARGE,

        /// <summary>The system refused an allocation.</summary>
        OutOfMemory = MK_ERROR_OUT_OF_MEMORY,

        /// <summary>A formula or a file's content is broken.</summary>
        Parse = MK_ERROR_PARSE,

        /// <summary>A file, or a shader, could not be found or read.</summary>
        IO = MK_ERROR_IO,

        /// <summary>The mesh or scene is in use by another call.</summary>
        Busy = MK_ERROR_BUSY,

        /// <summary>A fault in meshkiln itself.</summary>
        Internal = MK_ERROR_INTERNAL,

        /// <summary>A routed pipe has no way around its obstacles.</summary>
        NoRoute = MK_ERROR_NO_ROUTE,

        /// <summary>A part would run into another.</summary>
        Collision = MK_ERROR_COLLISION,
    }

    /// <summary>Why a call failed. The call changed nothing.</summary>
    public sealed class MeshkilnException : Exception
    {
        internal MeshkilnException(
            ErrorCode code, string message, string file = null, int line = 0, Exception cause = null)
            : base(message, cause) => (Code, File, Line) = (code, file, line);

        /// <summary>The kind of failure.</summary>
        public ErrorCode Code { get; }

        /// <summary>The file at fault, or null.</summary>
        public string File { get; }

        /// <summary>The line at fault, from 1; 0 if there is none.</summary>
        public int Line { get; }
    }
}
