using System;
using System.Collections.Generic;

namespace Meshkiln
{
    /// <summary>Finds the items near a place, at a cost that does not grow with those far from it.</summary>
    sealed class AreaGrid<T> where T : class
    {
        /// <summary>An item or a search that spans more cells than this goes without them.</summary>
        const int MostCells = 256;

        readonly Dictionary<T, Area> areas = new Dictionary<T, Area>();
        readonly Dictionary<long, List<T>> cells = new Dictionary<long, List<T>>();
        readonly Stack<List<T>> spare = new Stack<List<T>>();
        readonly List<T> large = new List<T>(), found = new List<T>();
        float side = 1;

        /// <summary>Suits the cells to searches that reach this far.</summary>
        public void Resize(float reach)
        {
            var wanted = reach > 1 ? Math.Min(reach, 1e9f) : 1;
            if (wanted == side) return;
            side = wanted;
            cells.Clear();
            large.Clear();
            foreach (var (item, area) in areas) Enter(item, area);
        }

        public void Put(T item, Area area)
        {
            Remove(item);
            areas.Add(item, area);
            Enter(item, area);
        }

        public void Remove(T item)
        {
            if (!areas.Remove(item, out var area)) return;
            if (!Span(area, out var first, out var last))
            {
                large.Remove(item);
                return;
            }
            for (var x = first.X; x <= last.X; x++)
            {
                for (var z = first.Z; z <= last.Z; z++)
                {
                    var cell = cells[Key(x, z)];
                    cell.Remove(item);
                    if (cell.Count > 0) continue;
                    cells.Remove(Key(x, z));
                    spare.Push(cell);
                }
            }
        }

        /// <summary>Each item that overlaps <paramref name="within"/>, once. The next search reuses the list.</summary>
        public List<T> Find(Area within)
        {
            found.Clear();
            if (!Span(within, out var first, out var last))
            {
                foreach (var (item, area) in areas)
                    if (area.Overlaps(within)) found.Add(item);
                return found;
            }
            foreach (var item in large)
                if (areas[item].Overlaps(within)) found.Add(item);
            for (var x = first.X; x <= last.X; x++)
            {
                for (var z = first.Z; z <= last.Z; z++)
                {
                    if (!cells.TryGetValue(Key(x, z), out var cell)) continue;
                    foreach (var item in cell)
                    {
                        // An item counts in the first cell that it shares with the search.
                        var area = areas[item];
                        var isFirst = x == Math.Max(first.X, Cell(area.MinX)) && z == Math.Max(first.Z, Cell(area.MinZ));
                        if (isFirst && area.Overlaps(within)) found.Add(item);
                    }
                }
            }
            return found;
        }

        /// <summary>A long's hash is the XOR of its halves, which would put a whole diagonal in one bucket.</summary>
        static long Key(int x, int z) => x * 0x9E37_79B1L + z;

        void Enter(T item, Area area)
        {
            if (!Span(area, out var first, out var last))
            {
                large.Add(item);
                return;
            }
            for (var x = first.X; x <= last.X; x++)
            {
                for (var z = first.Z; z <= last.Z; z++)
                {
                    if (!cells.TryGetValue(Key(x, z), out var cell))
                        cells.Add(Key(x, z), cell = spare.Count > 0 ? spare.Pop() : new List<T>());
                    cell.Add(item);
                }
            }
        }

        bool Span(Area area, out (int X, int Z) first, out (int X, int Z) last)
        {
            (first, last) = ((Cell(area.MinX), Cell(area.MinZ)), (Cell(area.MaxX), Cell(area.MaxZ)));
            return (last.X - first.X + 1L) * (last.Z - first.Z + 1L) <= MostCells;
        }

        int Cell(float coordinate) => float.IsNaN(coordinate) ? 0 : (int)Math.Clamp(Math.Floor(coordinate / side), -1e8, 1e8);
    }
}
