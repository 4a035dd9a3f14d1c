using System.Collections.Generic;

namespace Meshkiln
{
    /// <summary>Gives lightmap UVs to each mesh of a model, once its layout has merged them.</summary>
    sealed class Lightmapper
    {
        readonly UnwrapDesc desc;
        readonly KilnOptions options;

        public Lightmapper(UnwrapDesc desc, KilnOptions options) => (this.desc, this.options) = (desc, options);

        public List<string> Warnings { get; } = new List<string>();

        /// <summary>Fits Unity's default lighting settings, under which an object's texels follow from its area.</summary>
        public static UnwrapDesc Defaults() => new UnwrapDesc { TexelsPerMeter = 40 };

        public void Unwrap(KilnMesh mesh, string name)
        {
            mesh.SetOptions(options);
            mesh.Unwrap(desc);
            foreach (var warning in mesh.GetWarnings()) Warnings.Add($"\"{name}\": {warning}");
        }

        public void SkipInstances() =>
            Warnings.Add("instances take no lightmaps, so it has no lightmap UVs. Choose another layout for those");
    }
}
