using System;
using UnityEditor.AssetImporters;

namespace Meshkiln.Editor
{
    /// <summary>Imports an LDraw model as a prefab.</summary>
    [ScriptedImporter(1, new[] { "ldr", "mpd", PackEnding }, QueueOffset)]
    sealed class LDrawImporter : KilnImporter
    {
        /// <summary>For a model in a zip: a pack, or a Studio file.</summary>
        public const string PackEnding = "ldpack";

        public LDrawDesc Description = Defaults();

        protected override string Stage => Description.Optimize ? "Optimizing" : base.Stage;

        internal override bool Uses(string propertyPath) => HasObjects || !FieldList.NeedsObjects(propertyPath);

        protected override bool Load(ModelImport import, KilnScene scene)
        {
            import.Context.DependsOnCustomDependency(ImportDependencies.Library);
            var content = ModelFile.Read(import.FullPath);
            try
            {
                Siblings.Declare(import, content);
                content = LibraryPacking.Pack(scene, import.FullPath, FittedDescription());
                return true;
            }
            finally
            {
                // Components keep their reference through a failed import.
                import.AddSource(LDrawAsset.Create(content, import.FileName));
            }
        }

        /// <summary>Ticking Optimize is then all that a LOD Group takes.</summary>
        static LDrawDesc Defaults()
        {
            var desc = LDrawDesc.ForGames();
            desc.Optimization.LodCount = OptimizeDesc.Levels;
            return desc;
        }

        /// <summary>Asks for no level past the last, and for nothing that the layout cannot show.</summary>
        LDrawDesc FittedDescription()
        {
            var desc = HasObjects ? Description.Copy() : Description.ForOneMesh();
            var fitted = desc.Optimization;
            fitted.LodCount = Math.Min(fitted.LodCount, Math.Max(OptimizeDesc.Levels - fitted.Lod, 1));
            fitted.ColliderBoxes = Description.Optimization.ColliderBoxes;
            return desc;
        }
    }
}
