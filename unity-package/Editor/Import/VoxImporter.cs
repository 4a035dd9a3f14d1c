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
        [Tooltip("The side of a voxel, in metres.")]
        public float VoxelSize = VoxDesc.ForGames().VoxelSize;

        [Tooltip("Merge neighbouring faces of one colour into rectangles.")]
        public bool Greedy = VoxDesc.ForGames().Greedy;

        [Tooltip("Darken the corners that neighbouring voxels shut in. It needs the package's shader.")]
        public bool Occlusion;

        [Tooltip("Split merged faces so that no pixels sparkle along their seams. It takes more triangles.")]
        public bool Watertight;

        [Tooltip("Make glass opaque, so that it hides the faces behind it.")]
        public bool Opaque;

        [Tooltip("Import hidden layers and objects too, as inactive objects.")]
        public bool KeepHidden;

        [Tooltip("The frame to show, from 0. An animation starts there."), Min(0)]
        public int Frame;

        [Tooltip("If the file has several frames, import them all, with a Kiln Animation that plays them.")]
        public bool Animated = true;

        [Tooltip("How fast the animation plays."), Min(0)]
        public float FramesPerSecond = KilnAnimation.DefaultRate;

        internal override void Complete(SceneInstance model)
        {
            if (model.Root.TryGetComponent(out KilnAnimation animation))
                (animation.FramesPerSecond, animation.Frame) = (FramesPerSecond, Frame);
        }

        protected override bool Load(ModelImport import, KilnScene scene)
        {
            var source = VoxAsset.Create(ModelFile.Read(import.FullPath), import.FileName);
            import.AddSource(source);
            var hasObjects = Layout is ModelLayout.Hierarchy or ModelLayout.Submodels;
            source.LoadInto(scene, new VoxDesc
            {
                VoxelSize = VoxelSize,
                Greedy = Greedy,
                Occlusion = Occlusion,
                Watertight = Watertight,
                Opaque = Opaque,
                Frame = Frame,
                KeepHidden = KeepHidden && hasObjects,
                Animated = Animated && hasObjects,
            });
            if (Animated && !hasObjects && scene.Info.FrameCount is var count and > 1)
                import.Warn($"this layout shows one of its {count} frames. Choose Hierarchy or Submodels, or turn Animated off");
            return true;
        }
    }
}
