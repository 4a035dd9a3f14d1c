using UnityEngine;

namespace Meshkiln
{
    /// <summary>Shows a grid of voxels, or a MagicaVoxel file.</summary>
    [AddComponentMenu("Meshkiln/Kiln Voxels")]
    public sealed class KilnVoxels : KilnBehaviour
    {
        /// <summary>The cells, if there is no file.</summary>
        [Tooltip("The cells, if there is no file.")]
        public VoxelGrid Grid = VoxelGrid.Pyramid();

        /// <summary>How to mesh the grid.</summary>
        public VoxelDesc Description = new VoxelDesc();

        /// <summary>What the grid's blocks are drawn with.</summary>
        [Tooltip("A block texture, or materials of your own.")]
        public VoxelMaterials Materials = new VoxelMaterials();

        /// <summary>A file to show instead. Each imported .vox file holds one.</summary>
        [Tooltip("An imported .vox file to show instead of the grid.")]
        public VoxAsset File;

        /// <summary>How to load the file.</summary>
        public VoxDesc FileDescription = VoxDesc.ForGames();

        /// <summary>What the file's materials are copied from, or null for the package's own.</summary>
        [Tooltip("What the file's materials are copied from. None: the package's own.")]
        public Material Template;

        private protected override Material MaterialTemplate => Template;

        private protected override bool HasFile => File != null;

        private protected override void Build(KilnMesh target)
        {
            BlockMaterials.Check(Materials, Description);
            target.Build(Grid, Description);
        }

        private protected override void Dress(RendererMaterials slots, Renderer target, KilnMesh built) =>
            slots.ShowBlocks(target, built, Materials, Description);

        private protected override void Load(KilnScene scene) => File.LoadInto(scene, FileDescription);

        private protected override Recipe Snapshot()
        {
            if (HasFile) return Recipe.Vox(File, FileDescription);
            BlockMaterials.Check(Materials, Description);
            return Recipe.Voxels(Grid, Description);
        }
    }
}
