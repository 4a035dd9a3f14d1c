using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>An object with a mesh and box colliders, which shows one chunk of a world after another.</summary>
    sealed class ChunkObject
    {
        readonly GameObject host;
        readonly MeshRenderer renderer;
        readonly Mesh mesh;

        /// <summary>Those past <see cref="ColliderCount"/> are switched off.</summary>
        readonly List<BoxCollider> colliders = new List<BoxCollider>();

        Material[] slots;
        int kinds;

        public ChunkObject(Transform root, HideFlags flags)
        {
            host = new GameObject("Chunk") { hideFlags = flags };
            host.transform.SetParent(root, false);
            mesh = new Mesh { name = "Chunk", hideFlags = flags };
            host.AddComponent<MeshFilter>().sharedMesh = mesh;
            renderer = host.AddComponent<MeshRenderer>();
        }

        public int TriangleCount { get; private set; }
        public int ColliderCount { get; private set; }

        public void Show(KilnMesh built, Vector3 position, BlockMaterials materials)
        {
            built.ApplyTo(mesh);
            (kinds, TriangleCount) = (BlockMaterials.KindsOf(built), built.TriangleCount);
            Dress(materials);
            if (!host.transform.localPosition.Equals(position)) host.transform.localPosition = position;
            host.SetActive(true);
        }

        public void Dress(BlockMaterials materials)
        {
            var wanted = materials.SlotsFor(kinds);
            if (slots != wanted) renderer.sharedMaterials = slots = wanted;
        }

        public void Label(int layer, string tag) => (host.layer, host.tag) = (layer, tag);

        /// <summary><paramref name="desc"/> is what the mesh was built with. A box that is as it was is left alone.</summary>
        public void SetColliders(ReadOnlySpan<VoxelBox> boxes, VoxelDesc desc)
        {
            var cell = desc.VoxelSize;
            for (var i = 0; i < boxes.Length; i++)
            {
                if (i == colliders.Count) colliders.Add(host.AddComponent<BoxCollider>());
                var (collider, cells) = (colliders[i], (Vector3)boxes[i].Size);
                var center = Vector3.Scale(desc.FirstCell + boxes[i].Min + (cells - Vector3.one) / 2, cell) + desc.Offset;
                var size = Vector3.Scale(cells, Vector3.Max(cell, -cell));
                if (!collider.center.Equals(center)) collider.center = center;
                if (!collider.size.Equals(size)) collider.size = size;
                if (i >= ColliderCount) collider.enabled = true;
            }
            for (var i = boxes.Length; i < ColliderCount; i++) colliders[i].enabled = false;
            ColliderCount = boxes.Length;
        }

        public void RemoveColliders()
        {
            while (ColliderCount > 0) colliders[--ColliderCount].enabled = false;
        }

        public void Hide()
        {
            RemoveColliders();
            host.SetActive(false);
            (kinds, TriangleCount) = (0, 0);
        }

        public void Destroy()
        {
            Objects.Destroy(host);
            Objects.Destroy(mesh);
        }
    }
}
