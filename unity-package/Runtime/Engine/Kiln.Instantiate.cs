using UnityEngine;

namespace Meshkiln
{
    public static partial class Kiln
    {
        /// <summary>
        /// Makes the GameObjects that show a scene, with their meshes and materials. An optimised model's
        /// boxes become BoxColliders and, in a layout of several objects, its levels LODGroups.
        /// </summary>
        /// <param name="scene">A loaded scene. It is not needed afterwards.</param>
        /// <param name="parent">Where the model goes, or null for the top of the hierarchy.</param>
        /// <param name="options">Its layout, materials and lightmap UVs, or null for the defaults.</param>
        public static ModelInstance Instantiate(KilnScene scene, Transform parent = null, ModelOptions options = null)
        {
            Argument.NotNull(scene, nameof(scene));
            options ??= new ModelOptions();
            var lightmapper = options.Lightmap == null ? null : new Lightmapper(options.Lightmap, new KilnOptions());
            var instance = new ModelInstance(scene, parent, options.Template, options.Layout, lightmapper);
            WarningLog.Report(scene, instance.Root);
            if (lightmapper != null) WarningLog.Report(lightmapper.Warnings, instance.Root);
            return instance;
        }
    }

    /// <summary>How <see cref="Kiln.Instantiate"/> shows a scene.</summary>
    public sealed class ModelOptions
    {
        /// <summary>What gets a GameObject of its own.</summary>
        public ModelLayout Layout;

        /// <summary>What each material is copied from, or null for the package's own.</summary>
        public Material Template;

        /// <summary>How each mesh gets lightmap UVs, or null for none.</summary>
        public UnwrapDesc Lightmap;
    }
}
