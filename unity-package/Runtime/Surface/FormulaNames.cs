using System;
using System.Text;
using Meshkiln.Native;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>The names that a formula leaves open. It asks the library only when the formula changes.</summary>
    sealed unsafe class FormulaNames
    {
        const string Time = "t";

        (SurfaceKind Kind, string Text) formula;

        /// <summary>Whether the formula could be read. If not, the rest tells of the last that could.</summary>
        public bool IsValid { get; private set; }

        /// <summary>Whether it uses t.</summary>
        public bool Moves { get; private set; }

        /// <summary>All but t, in lower case, in the order of their first use.</summary>
        public string[] Parameters { get; private set; } = Array.Empty<string>();

        public FormulaNames Read(SurfaceDesc desc)
        {
            var next = (desc.Kind, desc.Formula ?? "");
            if (next == formula) return this;
            var names = Find(desc.Kind, desc.Formula ?? "");
            (formula, IsValid) = (next, names != null);
            if (IsValid) (Moves, Parameters) = (Array.IndexOf(names, Time) >= 0, Array.FindAll(names, name => name != Time));
            return this;
        }

        /// <summary>Gives null for a fault, which is the build's to report.</summary>
        static string[] Find(SurfaceKind kind, string formula)
        {
            if (formula.IndexOf('\0') >= 0) return null;
            Plugin.Require();
            using var text = new Utf8(formula, nameof(formula));
            var room = new byte[2L * Encoding.UTF8.GetByteCount(formula) + 1];
            mk_error error;
            fixed (byte* names = room)
            {
                var status = mk_surface_get_parameters((uint)kind, text.Pointer, names, (nuint)room.Length, &error);
                return status == MK_OK ? Utf8.Read(names).Split(' ', StringSplitOptions.RemoveEmptyEntries) : null;
            }
        }
    }
}
