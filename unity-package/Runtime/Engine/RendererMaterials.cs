using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>
    /// Fills the slots of a component's renderer that the user has not. A file's materials are not
    /// saved: their slots are empty when a scene opens, until the component's first build.
    /// </summary>
    sealed class RendererMaterials
    {
        /// <summary>Every component's, so that a duplicate can tell a borrowed one from the user's.</summary>
        static readonly ConditionalWeakTable<Material, object> Made = new();

        MaterialSet owned;

        /// <summary>What stands in for the materials of <see cref="owned"/> once they are gone.</summary>
        Material plain;

        /// <summary>The first slot as last left, which spares a mesh that moves a check at each frame.</summary>
        Material checkedFirst;

        int checkedCount;

        BlockMaterials blocks;

        /// <summary>The slots as <see cref="ShowBlocks"/> last left them.</summary>
        readonly List<Material> blockSlots = new List<Material>();

        readonly List<Material> seen = new List<Material>();

        /// <summary>Gives the renderer <see cref="Kiln.Material"/>, unless the user has given it another.</summary>
        public void ShowPlain(Renderer renderer, int submeshCount)
        {
            if (checkedFirst != null && renderer.sharedMaterial == checkedFirst && submeshCount == checkedCount) return;
            plain = StockMaterial.Plain;
            // A slot beyond the one submesh would draw it again, so a file's further slots all go.
            if (owned != null) Assign(renderer, new[] { renderer.sharedMaterial });
            Release(renderer, IsUsers, Math.Max(submeshCount, 1));
            (checkedFirst, checkedCount) = (renderer.sharedMaterial, submeshCount);
        }

        /// <summary>
        /// Gives each submesh the material of its kind of block. A slot that the user has filled stays,
        /// unless <paramref name="settings"/> names a material for that kind.
        /// </summary>
        public void ShowBlocks(Renderer renderer, KilnMesh built, VoxelMaterials settings, VoxelDesc desc)
        {
            if (owned != null) ShowPlain(renderer, 1);
            var (last, count) = (blocks, built.Info.SubmeshCount);
            if (blocks == null || !blocks.Suits(settings, desc)) blocks = new BlockMaterials(settings, desc, HideFlags.DontSave);
            renderer.GetSharedMaterials(seen);
            var isSame = seen.Count == Math.Max(count, 1);
            blockSlots.Clear();
            for (var i = 0; i < Math.Max(count, 1); i++)
            {
                var kind = i < count ? (BlockKind)built.GetSubmesh(i).Material : BlockKind.Opaque;
                var slot = i < seen.Count ? seen[i] : null;
                var isKept = slot != null && !blocks.IsChosen(kind) && !blocks.Holds(slot) && last?.Holds(slot) != true && IsUsers(slot);
                blockSlots.Add(isKept ? slot : blocks[kind]);
                isSame &= blockSlots[i] == slot;
            }
            // A slot of the user's beyond the last submesh draws that again, which is theirs to want.
            for (var i = blockSlots.Count; i < seen.Count && !blocks.Holds(seen[i]) && last?.Holds(seen[i]) != true && IsUsers(seen[i]); i++)
                blockSlots.Add(seen[i]);
            if (!isSame) Assign(renderer, blockSlots.ToArray());
            if (last != blocks) last?.Destroy();
            (plain, checkedFirst) = (blocks.Plain, null);
        }

        /// <summary>Whether undo or a prefab has emptied a slot that <see cref="ShowBlocks"/> filled.</summary>
        public bool HasLostBlocks(Renderer renderer)
        {
            if (blocks == null) return false;
            renderer.GetSharedMaterials(seen);
            foreach (var slot in seen)
                if (slot == null) return true;
            return seen.Count < blockSlots.Count;
        }

        /// <summary>Tells every component that a material is the package's making, not the user's.</summary>
        public static void MarkAsMade(Material material) => Made.Add(material, null);

        /// <summary>Gives the renderer the scene's material for each submesh of <paramref name="flat"/>.</summary>
        public void ShowScene(Renderer renderer, KilnScene scene, KilnMesh flat, Material template)
        {
            plain = StockMaterial.Plain;
            var set = MaterialSet.Of(scene, template);
            ClearBlocks(renderer);
            foreach (var texture in set.Textures) texture.hideFlags = HideFlags.DontSave;
            foreach (var material in set.Materials)
            {
                material.hideFlags = HideFlags.DontSave;
                MarkAsMade(material);
            }
            var (slots, count) = (renderer.sharedMaterials, flat.Info.SubmeshCount);
            Array.Resize(ref slots, Math.Max(count, 1));
            for (var i = 0; i < slots.Length; i++)
                if (!IsUsers(slots[i])) slots[i] = i < count ? set.Materials[flat.GetSubmesh(i).Material] : plain;
            renderer.sharedMaterials = slots;
            owned?.Destroy();
            (owned, checkedFirst) = (set, null);
        }

        /// <summary><paramref name="renderer"/> is null if it is destroyed already.</summary>
        public void Clear(Renderer renderer)
        {
            if (owned != null) Release(renderer, IsSaved, leastSlots: 1);
            ClearBlocks(renderer);
            checkedFirst = null;
        }

        void ClearBlocks(Renderer renderer)
        {
            if (blocks == null) return;
            Release(renderer, slot => IsSaved(slot) && !blocks.Holds(slot), leastSlots: 1);
            blocks.Destroy();
            blocks = null;
        }

        static bool IsSaved(Material material) => material != null && !Made.TryGetValue(material, out _);

        public static bool IsUsers(Material material) => IsSaved(material) && !StockMaterial.IsDefault(material);

        /// <summary>Destroys what was made, and leaves no slot empty, and no needless one after the last that is kept.</summary>
        void Release(Renderer renderer, Predicate<Material> isKept, int leastSlots)
        {
            if (renderer != null)
            {
                var slots = renderer.sharedMaterials;
                Array.Resize(ref slots, Math.Max(Array.FindLastIndex(slots, isKept) + 1, leastSlots));
                Assign(renderer, Array.ConvertAll(slots, slot => isKept(slot) ? slot : plain));
            }
            owned?.Destroy();
            owned = null;
        }

        /// <summary>Leaves a renderer that is right already untouched.</summary>
        static void Assign(Renderer renderer, Material[] slots)
        {
            if (!renderer.sharedMaterials.SequenceEqual(slots)) renderer.sharedMaterials = slots;
        }
    }
}
