using UnityEngine;

namespace Meshkiln
{
    /// <summary>Makes the objects that show a network's pipes, which no scene saves.</summary>
    sealed class PipeObjects
    {
        readonly KilnPipeNetwork network;
        readonly HiddenRoot root;

        public PipeObjects(KilnPipeNetwork network) => (this.network, root) = (network, new HiddenRoot(network.transform, "Meshkiln pipes"));

        /// <summary>Whether the objects have gone with their scene, which the network has left.</summary>
        public bool IsLost => root.IsLost;

        /// <summary>The meshes are in world space, so a shift of the world's origin must not move them too.</summary>
        public void StayAtOrigin()
        {
            if (!root.Transform.localPosition.Equals(Vector3.zero)) root.Transform.localPosition = Vector3.zero;
        }

        public (MeshRenderer, Mesh) Create()
        {
            var mesh = new Mesh { name = "Pipe", hideFlags = root.Flags };
            var holder = new GameObject("Pipe") { hideFlags = root.Flags };
            holder.transform.SetParent(root.Transform, false);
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

        public void Destroy() => root.Destroy();
    }
}
