using UnityEngine;

namespace Meshkiln
{
    /// <summary>Gives meshes to MeshColliders.</summary>
    static class Colliders
    {
        /// <summary>A collider takes up a mesh's new shape only when that is assigned anew.</summary>
        public static void Assign(MeshCollider collider, Mesh mesh)
        {
            collider.sharedMesh = null;
            if (mesh != null) collider.sharedMesh = mesh;
        }

        /// <summary>
        /// Cooks a mesh as a collider would, which then has no need to. It is made on the main thread.
        /// </summary>
        public readonly struct Cooking
        {
#if UNITY_6000_3_OR_NEWER
            readonly EntityId id;
#else
            readonly int id;
#endif
            readonly bool isConvex;
            readonly MeshColliderCookingOptions options;

            public Cooking(MeshCollider collider, Mesh mesh)
            {
#if UNITY_6000_3_OR_NEWER
                id = mesh.GetEntityId();
#else
                id = mesh.GetInstanceID();
#endif
                (isConvex, options) = (collider.convex, collider.cookingOptions);
            }

            /// <summary>For any thread. The mesh must stay as it is during this call.</summary>
            public void Run() => Physics.BakeMesh(id, isConvex, options);
        }
    }
}
