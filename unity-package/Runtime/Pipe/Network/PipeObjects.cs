using UnityEngine;

namespace Meshkiln
{
    /// <summary>Makes the objects that show a network's pipes, which no scene saves.</summary>
    sealed class PipeObjects
    {
        readonly KilnPipeNetwork network;
        readonly Transform root;
        readonly HideFlags flags;

        public PipeObjects(KilnPipeNetwork network)
        {
            this.network = network;
            // Leaving Play mode may skip a delayed Destroy, and would then keep what is marked DontSave.
            flags = Application.isPlaying ? HideFlags.None : HideFlags.HideAndDontSave;
            // Children of the network would be duplicated with it. The root only visits it to join its scene.
            root = new GameObject("Meshkiln pipes") { hideFlags = flags | HideFlags.HideInHierarchy }.transform;
            root.SetParent(network.transform, false);
            root.SetParent(null, false);
        }

        /// <summary>Whether the objects have gone with their scene, which the network has left.</summary>
        public bool IsLost => root == null;

        /// <summary>The meshes are in world space, so a shift of the world's origin must not move them too.</summary>
        public void StayAtOrigin()
        {
            if (!root.localPosition.Equals(Vector3.zero)) root.localPosition = Vector3.zero;
        }

        public (MeshRenderer, Mesh) Create()
        {
            var mesh = new Mesh { name = "Pipe", hideFlags = flags };
            var holder = new GameObject("Pipe") { hideFlags = flags };
            holder.transform.SetParent(root, false);
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            var renderer = holder.AddComponent<MeshRenderer>();
            Dress(renderer);
            return (renderer, mesh);
        }

        public void Dress(MeshRenderer renderer)
        {
            renderer.sharedMaterial = network.Material != null ? network.Material : Kiln.Material;
            renderer.gameObject.layer = network.gameObject.layer;
        }

        public void Destroy()
        {
            if (!IsLost) Objects.Destroy(root.gameObject);
        }
    }
}
