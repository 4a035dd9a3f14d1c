using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>How to load a MagicaVoxel file.</summary>
    [Serializable]
    public sealed class VoxDesc
    {
        /// <summary>The side of a voxel, in metres. Above 0.</summary>
        [Tooltip("The side of a voxel, in metres."), Min(Limits.LeastLength)]
        public float VoxelSize = 1;

        /// <summary>Whether neighbouring faces of one colour merge into rectangles.</summary>
        [Tooltip("Merge neighbouring faces of one colour into rectangles.")]
        public bool Greedy;

        /// <summary>Whether UV2.y holds the share of light that is shut out at each corner.</summary>
        [Tooltip("Darken the corners that neighbouring voxels shut in. It needs the package's shader.")]
        public bool Occlusion;

        /// <summary>Whether merged faces are split so that a model has no T-junctions.</summary>
        [Tooltip("Split merged faces so that no pixels sparkle along their seams. It takes more triangles.")]
        public bool Watertight;

        /// <summary>Whether glass is opaque, and hides the faces behind it.</summary>
        [Tooltip("Make glass opaque, so that it hides the faces behind it.")]
        public bool Opaque;

        /// <summary>The frame that the nodes stand in. Below the file's count of frames.</summary>
        [Tooltip("The frame to show, from 0. An animation starts there."), Min(0)]
        public int Frame;

        /// <summary>Whether hidden layers and nodes are loaded, as nodes that are marked hidden. One mesh has no use for it.</summary>
        [Tooltip("Import hidden layers and objects too, as inactive objects.")]
        public bool KeepHidden;

        /// <summary>Whether the other frames are loaded too, as tracks and hidden nodes. One mesh has no use for it.</summary>
        [Tooltip("If the file has several frames, import them all, with a Kiln Animation that plays them.")]
        public bool Animated;

        /// <summary>What imported models get: ten voxels a metre, and merged faces.</summary>
        public static VoxDesc ForGames() => new VoxDesc { VoxelSize = 0.1f, Greedy = true };

        internal VoxDesc Copy() => (VoxDesc)MemberwiseClone();
    }
}
