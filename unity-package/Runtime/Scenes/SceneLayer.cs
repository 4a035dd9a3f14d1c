using Meshkiln.Native;

namespace Meshkiln
{
    /// <summary>A set of nodes that an editor shows or hides together.</summary>
    public sealed class SceneLayer
    {
        internal unsafe SceneLayer(mk_layer* layer) => (Name, IsHidden) = (Utf8.Read(layer->name), layer->is_hidden != 0);

        /// <summary>Its name in the file.</summary>
        public string Name { get; }

        /// <summary>Whether its nodes are hidden, or were left out.</summary>
        public bool IsHidden { get; }
    }
}
