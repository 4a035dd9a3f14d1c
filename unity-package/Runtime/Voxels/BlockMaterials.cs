using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The material of each kind of block under one choice of settings. Each is made when first asked for.</summary>
    sealed class BlockMaterials
    {
        const int KindCount = 3;

        static readonly VoxelMaterials Defaults = new VoxelMaterials();

        readonly Choice choice;
        readonly HideFlags flags;
        readonly Material[] made = new Material[KindCount];

        /// <summary>A renderer's slots for each set of kinds.</summary>
        readonly Material[][] slots = new Material[1 << KindCount][];

        public BlockMaterials(VoxelMaterials settings, VoxelDesc desc, HideFlags flags) =>
            (choice, this.flags, Plain) = (new Choice(settings, desc), flags, StockMaterial.Plain);

        /// <summary>The package's material in the pipeline for which these were made.</summary>
        public Material Plain { get; }

        public Material this[BlockKind kind]
        {
            get
            {
                if (IsChosen(kind)) return choice.For(kind);
                if (kind == BlockKind.Opaque && choice.Texture == null) return Plain;
                if (made[(int)kind] == null) made[(int)kind] = Make(kind);
                return made[(int)kind];
            }
        }

        /// <summary>Refuses a texture that could not be shown.</summary>
        public static void Check(VoxelMaterials settings, VoxelDesc desc)
        {
            var choice = new Choice(settings, desc);
            if (choice.Texture == null) return;
            var isArray = choice.Texture is Texture2DArray;
            if (isArray && choice.IsMapped)
                throw Refusal("Texture is an array, so the description's Atlas must be 0, 0");
            if (!choice.IsMapped && StockMaterial.IsHighDefinition)
                throw Refusal("HDRP's stock shader cannot pick tiles. Give an atlas, set the description's Atlas, and turn Greedy off");
            if (!choice.IsMapped && !isArray && Math.Min(choice.Columns, choice.Rows) < 1)
                throw Refusal($"Tiles is {choice.Columns}, {choice.Rows}; each must be at least 1");
        }

        /// <summary>A bit for each kind of block that a mesh has.</summary>
        public static int KindsOf(KilnMesh built)
        {
            var kinds = 0;
            for (var i = built.Info.SubmeshCount - 1; i >= 0; i--) kinds |= 1 << built.GetSubmesh(i).Material;
            return kinds;
        }

        public bool Suits(VoxelMaterials settings, VoxelDesc desc) =>
            choice.IsSameAs(new Choice(settings, desc)) && Plain == StockMaterial.Plain;

        public bool IsChosen(BlockKind kind) => choice.For(kind) != null;

        /// <summary>Whether it is one that this gives out.</summary>
        public bool Holds(Material material)
        {
            for (var kind = 0; kind < KindCount; kind++)
                if (material == made[kind] || material == choice.For((BlockKind)kind)) return true;
            return material == Plain;
        }

        /// <summary>The slots for a mesh that has these <see cref="KindsOf"/>.</summary>
        public Material[] SlotsFor(int kinds)
        {
            if (slots[kinds] != null) return slots[kinds];
            var list = new List<Material>();
            for (var kind = 0; kind < KindCount; kind++)
                if ((kinds & (1 << kind)) != 0) list.Add(this[(BlockKind)kind]);
            return slots[kinds] = list.ToArray();
        }

        public void Destroy() => Objects.DestroyAll(made);

        static MeshkilnException Refusal(string cause) => Argument.Invalid($"voxel materials: {cause}");

        Material Make(BlockKind kind)
        {
            var isTextured = choice.Texture != null;
            var material = new Material(StockMaterial.For(kind, isTextured)) { name = $"{kind} Blocks", hideFlags = flags };
            RendererMaterials.MarkAsMade(material);
            if (isTextured && choice.Texture is not Texture2DArray) material.mainTexture = choice.Texture;
            // HDRP's palette has no alpha, so its glass keeps the material's.
            if (StockMaterial.IsHighDefinition) return material;

            material.color = BlockType.White;
            if (!isTextured) return material;
            material.SetFloat("_VertexColors", choice.IsTinted ? 1 : 0);
            if (choice.Texture is Texture2DArray)
            {
                material.SetFloat("_UseBlocks", 1);
                material.SetTexture("_Blocks", choice.Texture);
            }
            else if (!choice.IsMapped)
            {
                material.SetFloat("_AtlasColumns", choice.Columns);
                material.SetFloat("_AtlasRows", choice.Rows);
            }
            return material;
        }

        /// <summary>All that the materials depend on.</summary>
        readonly struct Choice
        {
            public readonly Texture Texture;
            public readonly int Columns, Rows;

            /// <summary>Whether UV0 points into the atlas already.</summary>
            public readonly bool IsMapped;

            /// <summary>Whether the colours are the user's. The built-in palette would stain a texture.</summary>
            public readonly bool IsTinted;

            readonly Material opaque, cutout, transparent;

            public Choice(VoxelMaterials settings, VoxelDesc desc)
            {
                settings ??= Defaults;
                desc ??= VoxelDesc.Defaults;
                (Texture, Columns, Rows) = (settings.Texture, settings.Tiles.x, settings.Tiles.y);
                (opaque, cutout, transparent) = (settings.Opaque, settings.Cutout, settings.Transparent);
                IsMapped = desc.Atlas.x != 0 || desc.Atlas.y != 0;
                IsTinted = desc.Blocks?.Count > 0 || desc.Palette?.Length > 0;
            }

            public Material For(BlockKind kind) => kind == BlockKind.Opaque ? opaque : kind == BlockKind.Cutout ? cutout : transparent;

            public bool IsSameAs(in Choice other) =>
                Texture == other.Texture && opaque == other.opaque && cutout == other.cutout && transparent == other.transparent
                && (Columns, Rows, IsMapped, IsTinted) == (other.Columns, other.Rows, other.IsMapped, other.IsTinted);
        }
    }
}
