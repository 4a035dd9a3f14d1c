using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What the cells of one value look like.</summary>
    [Serializable]
    public sealed class BlockType
    {
        internal static readonly Color32 White = new Color32(255, 255, 255, 255);

        /// <summary>For you alone. As the first field, it heads the block in the Inspector.</summary>
        [Tooltip("For you alone. The first block is the cell value 1.")]
        public string Name = "";

        /// <summary>What it hides, and which submesh it goes to.</summary>
        [Tooltip("Cutout: its texture has holes, as leaves do. Transparent: it blends by its alpha, as glass does.")]
        public BlockKind Kind;

        /// <summary>In sRGB. It tints the tile.</summary>
        [Tooltip("It tints the tile. A transparent block is as solid as its alpha.")]
        public Color32 Color = White;

        /// <summary>The tile of an atlas, from the top left, or the layer of a texture array. At least 0.</summary>
        [Tooltip("The tile of the block texture on its top. 0 is at the top left."), Min(0)]
        public int TopTile;

        /// <summary>The tile on its four sides.</summary>
        [Tooltip("The tile on its four sides."), Min(0)]
        public int SideTile;

        /// <summary>The tile on its bottom.</summary>
        [Tooltip("The tile on its bottom."), Min(0)]
        public int BottomTile;

        /// <summary>Whether colliders and rays leave it out, as they would water.</summary>
        [Tooltip("Colliders and rays leave it out, as they would water.")]
        public bool Passable;

        /// <summary>Faces with a colour and a tile of their own. Of two for one face, the later counts.</summary>
        [Tooltip("Faces with a colour and a tile of their own.")]
        public List<BlockFace> Faces = new List<BlockFace>();

        /// <summary>A white, opaque block.</summary>
        public BlockType() { }

        /// <summary>A block with one colour and one tile on every face.</summary>
        public BlockType(string name, Color32 color, int tile = 0, BlockKind kind = BlockKind.Opaque) =>
            (Name, Color, TopTile, SideTile, BottomTile, Kind) = (name, color, tile, tile, tile, kind);

        /// <summary>What a new world has. Each block's tile is its value less one.</summary>
        internal static List<BlockType> Starter()
        {
            var earth = new Color32(134, 98, 66, 255);
            var turf = new BlockFace { Side = BlockSide.Top, Color = new Color32(104, 158, 66, 255) };
            return new List<BlockType>
            {
                new BlockType("Grass", earth, 1) { Faces = { turf } },
                new BlockType("Earth", earth, 1),
                new BlockType("Stone", new Color32(140, 138, 134, 255), 2),
                new BlockType("Wood", new Color32(176, 132, 80, 255), 3),
                new BlockType("Leaves", new Color32(58, 120, 52, 255), 4, BlockKind.Cutout),
                new BlockType("Glass", new Color32(176, 220, 240, 140), 5, BlockKind.Transparent),
            };
        }

        internal BlockType Copy()
        {
            var copy = (BlockType)MemberwiseClone();
            copy.Faces = Faces == null ? null : new List<BlockFace>(Faces);
            return copy;
        }

        internal void WhitenBlanks()
        {
            static bool IsBlank(Color32 color) => (color.r | color.g | color.b | color.a) == 0;
            if (IsBlank(Color) && Kind == BlockKind.Opaque) Color = White;
            for (var i = 0; i < Faces?.Count; i++)
                if (Faces[i] is { Side: BlockSide.Left, Tile: 0 } face && IsBlank(face.Color)) Faces[i] = new BlockFace { Color = Color };
        }
    }

    /// <summary>One face's own look.</summary>
    [Serializable]
    public struct BlockFace
    {
        /// <summary>Which face.</summary>
        [Tooltip("Which face. Left is -X, and Back is -Z.")]
        public BlockSide Side;

        /// <summary>In sRGB. It tints the tile.</summary>
        [Tooltip("It tints the tile.")]
        public Color32 Color;

        /// <summary>At least 0.</summary>
        [Tooltip("The tile of the block texture."), Min(0)]
        public int Tile;
    }

    /// <summary>What a block hides. A voxel mesh's <see cref="SubmeshInfo.Material"/> is one of these.</summary>
    public enum BlockKind
    {
        /// <summary>It hides the faces beside it, and shades corners.</summary>
        Opaque = 0,

        /// <summary>It has holes, and hides nothing.</summary>
        Cutout = 1,

        /// <summary>It blends, and hides only the faces of equal cells.</summary>
        Transparent = 2,
    }

    /// <summary>A face of a block.</summary>
    public enum BlockSide
    {
        /// <summary>-X.</summary>
        Left = 0,

        /// <summary>+X.</summary>
        Right = 1,

        /// <summary>-Y.</summary>
        Bottom = 2,

        /// <summary>+Y.</summary>
        Top = 3,

        /// <summary>-Z.</summary>
        Back = 4,

        /// <summary>+Z.</summary>
        Front = 5,
    }
}
