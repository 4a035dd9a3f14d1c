namespace Meshkiln
{
    /// <summary>A colour of a library.</summary>
    public sealed class LDrawColor
    {
        internal LDrawColor(int code, SceneMaterial material) => (Code, Material) = (code, material);

        /// <summary>What a model calls it: 4 is red.</summary>
        public int Code { get; }

        /// <summary>Its name and its look.</summary>
        public SceneMaterial Material { get; }
    }
}
