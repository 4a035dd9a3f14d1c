using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// How to mesh cells. The voxel at (x, y, z) is centred on ((x, y, z) + FirstCell) × VoxelSize + Offset.
    /// </summary>
    [Serializable]
    public sealed class VoxelDesc : ISerializationCallbackReceiver
    {
        internal const int MaxLod = 5;

        internal static readonly VoxelDesc Defaults = new VoxelDesc();

        /// <summary>In metres, along each axis. Not 0; below 0 mirrors.</summary>
        [Tooltip("In metres, along each axis. Below 0 mirrors.")]
        public Vector3 VoxelSize = Vector3.one;

        /// <summary>The centre of the first cell.</summary>
        [Tooltip("The centre of the first cell.")]
        public Vector3 Offset;

        /// <summary>Moves the mesh by whole cells. Chunks that differ in this alone meet to the bit.</summary>
        [Tooltip("Moves the mesh by whole cells. Chunks that differ in this alone meet with no crack.")]
        public Vector3Int FirstCell;

        /// <summary>Whether neighbouring faces of equal cells merge into rectangles.</summary>
        [Tooltip("Merge neighbouring faces of equal cells into rectangles.")]
        public bool Greedy;

        /// <summary>With <see cref="Greedy"/>: whether rectangles are split so that they leave no T-junctions.</summary>
        [Tooltip("With Greedy: leave no T-junctions, so that no pixels sparkle. It costs triangles.")]
        public bool Watertight;

        /// <summary>Whether UV2.y holds the share of light that is shut out at each corner.</summary>
        [Tooltip("Darken the corners that other blocks shut in.")]
        public bool Occlusion;

        /// <summary>The level of detail: cells of 2^Lod a side. From 0 to 5.</summary>
        [Tooltip("The level of detail: cells of 2^Lod a side."), Range(0, MaxLod)]
        public int Lod;

        /// <summary>
        /// An atlas's columns and rows. If set, UV0 points straight into it, for any shader. That cannot
        /// go with <see cref="Greedy"/>: use <see cref="VoxelMaterials.Tiles"/> then.
        /// </summary>
        [Tooltip("Columns and rows of an atlas for UV0 to point straight into, for any shader. Not with Greedy. The package's shader needs none of this.")]
        public Vector2Int Atlas;

        /// <summary>
        /// What the cell values 1, 2 and so on look like. A value past the end is opaque, in the palette's
        /// colour, and its tile is the value less one.
        /// </summary>
        [Tooltip("What the cell values 1, 2 and so on look like. Values past the end are opaque, in the palette's colours.")]
        public List<BlockType> Blocks = new List<BlockType>();

        /// <summary>
        /// Vertex colours for the cell values 1, 2 and so on; higher values go round again. Empty
        /// stands for twelve built-in colours.
        /// </summary>
        [Tooltip("Vertex colours for the cell values 1, 2 and so on. Empty: twelve built-in colours.")]
        public Color32[] Palette = Array.Empty<Color32>();

        internal VoxelDesc Copy()
        {
            var copy = (VoxelDesc)MemberwiseClone();
            copy.Palette = (Color32[])Palette?.Clone();
            copy.Blocks = Blocks?.ConvertAll(block => block?.Copy());
            return copy;
        }

        void ISerializationCallbackReceiver.OnBeforeSerialize() { }

        // The Inspector fills a list's first element with zeros, which would be black or unseen.
        void ISerializationCallbackReceiver.OnAfterDeserialize()
        {
            for (var i = 0; i < Blocks?.Count; i++) Blocks[i]?.WhitenBlanks();
        }
    }
}
