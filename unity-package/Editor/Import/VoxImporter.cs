using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>
    /// Imports a MagicaVoxel file as a prefab. Unity rejects both of two importers that claim an
    /// ending, and .vox often has one. So this only offers itself, and <see cref="ImportWatcher"/>
    /// gives it the files that no other has taken.
    /// </summary>
    [ScriptedImporter(1, null, new[] { "vox" }, QueueOffset)]
    sealed class VoxImporter : KilnImporter
    {
        public VoxDesc Description = Defaults();

        [Tooltip("How fast the animation plays."), Min(0)]
        public float FramesPerSecond = KilnAnimation.DefaultRate;

        internal override bool Uses(string propertyPath) => propertyPath switch
        {
            "Description." + nameof(VoxDesc.KeepHidden) => HasObjects,
            nameof(FramesPerSecond) => HasObjects && Description.Animated,
            _ => true,
        };

        internal override void Complete(ModelInstance model)
        {
            if (model.Root.TryGetComponent(out KilnAnimation animation))
                (animation.FramesPerSecond, animation.Frame) = (FramesPerSecond, Description.Frame);
        }

        protected override bool Load(ModelImport import, KilnScene scene)
        {
            var source = VoxAsset.Create(ModelFile.Read(import.FullPath), import.FileName);
            import.AddSource(source);
            var desc = Description.Copy();
            if (!HasObjects) (desc.KeepHidden, desc.Animated) = (false, false);
            source.LoadInto(scene, desc);
            if (Description.Animated && !HasObjects && scene.Info.FrameCount is var count and > 1)
                import.Warn($"this layout shows one of its {count} frames. Choose Hierarchy or Submodels, or turn Animated off");
            return true;
        }

        static VoxDesc Defaults()
        {
            var desc = VoxDesc.ForGames();
            desc.Animated = true;
            return desc;
        }
    }
}
