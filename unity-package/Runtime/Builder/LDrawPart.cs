using Meshkiln.Native;

namespace Meshkiln
{
    /// <summary>A part of a library.</summary>
    public sealed class LDrawPart
    {
        internal unsafe LDrawPart(mk_ldraw_part* part) =>
            (Name, Title, Category) = (Utf8.Read(part->name), Utf8.Read(part->title), Utf8.Read(part->category));

        /// <summary>What a model calls it: "3001.dat".</summary>
        public string Name { get; }

        /// <summary>As it describes itself: "Brick 2 x 4".</summary>
        public string Title { get; }

        /// <summary>The kind of part: "Brick".</summary>
        public string Category { get; }

        /// <summary>Its name and title.</summary>
        public override string ToString() => $"{Name}: {Title}";
    }
}
