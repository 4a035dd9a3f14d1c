using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Meshkiln
{
    /// <summary>A string as C wants it, in memory that the garbage collector never sees.</summary>
    readonly unsafe struct Utf8 : IDisposable
    {
        public readonly byte* Pointer;

        public Utf8(string text, string argument)
        {
            if (Argument.NotNull(text, argument).IndexOf('\0') >= 0)
                throw Argument.Invalid($"{argument} holds a NUL character");
            var length = Encoding.UTF8.GetByteCount(text);
            Pointer = (byte*)Marshal.AllocHGlobal(length + 1);
            fixed (char* characters = text) Encoding.UTF8.GetBytes(characters, text.Length, Pointer, length);
            Pointer[length] = 0;
        }

        public static string Read(byte* text)
        {
            var length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string[] Read(byte** texts, nuint count)
        {
            var read = new string[count];
            for (var i = 0; i < read.Length; i++) read[i] = Read(texts[i]);
            return read;
        }

        /// <summary>Whether they are the same text, and that is all ASCII.</summary>
        public static bool IsAsciiOf(byte* text, string other)
        {
            foreach (var character in other)
                if (character is '\0' or > '\x7f' || *text++ != character) return false;
            return *text == 0;
        }

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)Pointer);
    }
}
