using Meshkiln.Native;

namespace Meshkiln
{
    /// <summary>An item that another is joined to.</summary>
    public readonly struct BrickConnection
    {
        internal BrickConnection(mk_builder_connection connection) => (Item, Studs) = ((int)connection.item, (int)connection.studs);

        /// <summary>The other item.</summary>
        public int Item { get; }

        /// <summary>The studs of either that are in the other.</summary>
        public int Studs { get; }
    }
}
