using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>
    /// What the importers share. Users' .meta files hold the fields' names and the enums' numbers.
    /// </summary>
    abstract class KilnImporter : ScriptedImporter
    {
        /// <summary>After shaders and materials, which an import copies.</summary>
        protected const int QueueOffset = 3000;

        [Tooltip("Hierarchy: an object for each part. One Mesh: the fewest draw calls. "
            + "Submodels: a mesh for each submodel. Instances: one object that draws with GPU instancing.")]
        public ModelLayout Layout;

        [Tooltip("Put the middle of the model's underside at the origin. Off: keep the file's origin.")]
        public bool StandOnOrigin = true;

        [Tooltip("Give each mesh a Mesh Collider. Of several levels of detail, the first gets it.")]
        public bool GenerateColliders;

        [Tooltip("Unwrap each mesh for baked lighting.")]
        public bool GenerateLightmapUVs;

        public UnwrapDesc Lightmap = Lightmapper.Defaults();

        [Tooltip("Let scripts read the meshes in a build, for twice the memory. Colliders turn this on.")]
        public bool Readable;

        [Tooltip("What the materials are copied from. None: the package's own.")]
        public Material Template;

        /// <summary>Whether the layout has an object for each node that can move, hide or give way to another.</summary>
        protected bool HasObjects => Layout is ModelLayout.Hierarchy or ModelLayout.Submodels;

        /// <summary>What the progress bar calls <see cref="Load"/>.</summary>
        protected virtual string Stage => "Loading";

        public sealed override void OnImportAsset(AssetImportContext context)
        {
            context.DependsOnCustomDependency(ImportDependencies.Pipeline);
            foreach (var path in StockMaterial.AssetPaths) context.DependsOnArtifact(path);
            if (Template != null && AssetDatabase.GetAssetPath(Template) is { Length: > 0 } templatePath
                && templatePath != context.assetPath)
                context.DependsOnArtifact(templatePath);

            var import = new ModelImport(context);
            try
            {
                using var progress = new ImportProgress(import.FileName);
                using var scene = new KilnScene();
                scene.SetOptions(progress.For(Stage));
                if (Load(import, scene))
                {
                    foreach (var warning in scene.GetWarnings()) import.Warn(warning);
                    var lightmapper = GenerateLightmapUVs ? new Lightmapper(Lightmap, progress.For("Making lightmap UVs")) : null;
                    Prefab.Add(import, scene, this, lightmapper);
                    lightmapper?.Warnings.ForEach(import.Warn);
                    return;
                }
            }
            catch (Exception exception) when (exception is MeshkilnException or IOException or InvalidDataException
                or UnauthorizedAccessException or OperationCanceledException)
            {
                import.Fail(exception.Message);
            }
            // Scenes keep their instances, which fill again when the cause is cured.
            import.AddRoot(new GameObject(import.Name));
        }

        /// <summary>Whether a setting has an effect, given the others.</summary>
        internal abstract bool Uses(string propertyPath);

        /// <summary>Applies the settings that one kind of file has to its objects.</summary>
        internal virtual void Complete(ModelInstance model) { }

        /// <summary>Loads the file and adds it as an asset. Gives false if it has reported an error.</summary>
        protected abstract bool Load(ModelImport import, KilnScene scene);
    }
}
