using UnityEngine;

namespace Meshkiln
{
    /// <summary>The hidden parent of a component's chunks, which stays where the component is.</summary>
    sealed class ChunkRoot
    {
        Matrix4x4 pose = Matrix4x4.identity;

        public ChunkRoot(Transform owner)
        {
            // Leaving Play mode may skip a delayed Destroy, and would then keep what is marked DontSave.
            Flags = Application.isPlaying ? HideFlags.None : HideFlags.HideAndDontSave;

            // Children of the component would be duplicated with it, and could not be destroyed while it
            // is being deactivated. So they have a root of their own, which only visits it to join its scene.
            Transform = new GameObject("Meshkiln chunks") { hideFlags = Flags | HideFlags.HideInHierarchy }.transform;
            Transform.SetParent(owner, false);
            Transform.SetParent(null, false);
        }

        /// <summary>For all that is made for the chunks.</summary>
        public HideFlags Flags { get; }

        public Transform Transform { get; }

        /// <summary>Whether the objects have gone with their scene, which the component has left.</summary>
        public bool IsLost => Transform == null;

        /// <summary>Keeps the chunks where the component's children would be.</summary>
        public void Match(Transform owner)
        {
            if (pose.Equals(owner.localToWorldMatrix)) return;
            pose = owner.localToWorldMatrix;
            (Transform.localPosition, Transform.localRotation, Transform.localScale) = (owner.position, owner.rotation, owner.lossyScale);
        }

        public void Destroy()
        {
            if (!IsLost) Objects.Destroy(Transform.gameObject);
        }
    }
}
