using UnityEngine;

namespace Meshkiln
{
    /// <summary>The hidden parent of the objects that a component makes and no scene saves.</summary>
    sealed class HiddenRoot
    {
        Matrix4x4 pose = Matrix4x4.identity;

        public HiddenRoot(Transform owner, string name = "Meshkiln chunks")
        {
            // Leaving Play mode may skip a delayed Destroy, and would then keep what is marked DontSave.
            Flags = Application.isPlaying ? HideFlags.None : HideFlags.HideAndDontSave;

            // Children of the component would be duplicated with it, and could not be destroyed while it
            // is being deactivated. So they have a root of their own, which only visits it to join its scene.
            Transform = new GameObject(name) { hideFlags = Flags | HideFlags.HideInHierarchy }.transform;
            Transform.SetParent(owner, false);
            Transform.SetParent(null, false);
        }

        /// <summary>For all that is made below it.</summary>
        public HideFlags Flags { get; }

        public Transform Transform { get; }

        /// <summary>Whether the objects have gone with their scene, which the component has left.</summary>
        public bool IsLost => Transform == null;

        /// <summary>Keeps the objects where the component's children would be.</summary>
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
