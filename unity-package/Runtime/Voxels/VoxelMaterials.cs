using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What a component draws blocks with. A kind with no material gets the package's, with the texture.</summary>
    [Serializable]
    public sealed class VoxelMaterials
    {
        /// <summary>An atlas of <see cref="Tiles"/>, a Texture2DArray, or null.</summary>
        [Tooltip("The blocks' tiles, as an atlas or a 2D Array, for the package's materials.")]
        public Texture Texture;

        /// <summary>The atlas's columns and rows. <see cref="VoxelDesc.Atlas"/>, if set, counts instead.</summary>
        [Tooltip("The atlas's columns and rows.")]
        public Vector2Int Tiles = new Vector2Int(1, 1);

        /// <summary>For opaque blocks, or null.</summary>
        [Tooltip("For opaque blocks. None: the package's own.")]
        public Material Opaque;

        /// <summary>For cut-out blocks, or null.</summary>
        [Tooltip("For cut-out blocks. None: the package's own.")]
        public Material Cutout;

        /// <summary>For transparent blocks, or null.</summary>
        [Tooltip("For transparent blocks. None: the package's own.")]
        public Material Transparent;
    }
}
