using System;

namespace Meshkiln
{
    /// <summary>A list that native code can read in place, which .NET Standard's cannot offer.</summary>
    sealed class SpanList<T> where T : struct
    {
        T[] items = Array.Empty<T>();

        public int Count { get; private set; }

        public Span<T> Span => items.AsSpan(0, Count);

        public void Clear() => Count = 0;

        public void Add(T item) => Extend(1)[0] = item;

        public void Add(ReadOnlySpan<T> added) => added.CopyTo(Extend(added.Length));

        /// <summary>Adds zeroed items, and gives them.</summary>
        public Span<T> Extend(int count)
        {
            if (Count + count > items.Length) Array.Resize(ref items, 2 * (Count + count));
            var added = items.AsSpan(Count, count);
            added.Clear();
            Count += count;
            return added;
        }
    }
}
