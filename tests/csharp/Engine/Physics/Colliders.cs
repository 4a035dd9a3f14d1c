using System.Linq;

namespace UnityEngine
{
    public class Collider : Component
    {
        bool isEnabled = true;

        /// <summary>Three corners a triangle, in local space, as they were when last cooked.</summary>
        internal Vector3[] Cooked = new Vector3[0];

        /// <summary>Where physics believes the collider to be.</summary>
        internal Matrix4x4 Pose = Matrix4x4.identity;

        /// <summary>How often it was switched off, which in Unity repeats its collision messages.</summary>
        internal int Disablings;

        public Bounds bounds
        {
            get
            {
                using var call = Use();
                if (Cooked.Length == 0) return new Bounds(transform.position, Vector3.zero);
                var corners = Cooked.Select(Pose.MultiplyPoint3x4).ToArray();
                var (min, max) = (corners.Aggregate(Vector3.Min), corners.Aggregate(Vector3.Max));
                return new Bounds((min + max) / 2, max - min);
            }
        }

        public bool isTrigger { get; set; }

        public bool enabled
        {
            get { using (Use()) return isEnabled; }
            set { using (Use()) (isEnabled, Disablings) = (value, Disablings + (value ? 0 : 1)); }
        }

        /// <summary>Tells physics where it is now.</summary>
        internal virtual void Sync() => Pose = transform.localToWorldMatrix;
    }

    public class MeshCollider : Collider
    {
        Mesh source;

        /// <summary>How often it found no cooking of its kind in its mesh, and held up the main thread.</summary>
        internal int OwnCookings;

        public bool convex { get; set; }
        public MeshColliderCookingOptions cookingOptions { get; set; } = MeshColliderCookingOptions.CookForFasterSimulation;

        public Mesh sharedMesh
        {
            get { using (Use()) return source; }
            set
            {
                using var call = Use();
                source = value;
                Cooked = value == null ? new Vector3[0] : Cook(value);
                Pose = transform.localToWorldMatrix;
            }
        }

        internal override void CopyFrom(Component original) =>
            sharedMesh = ((MeshCollider)original).source;

        Vector3[] Cook(Mesh mesh)
        {
            if (mesh.IsBaking) Debug.LogError("A MeshCollider took a mesh that is being baked.", this);
            if (mesh.Baked != (mesh.Version, convex, cookingOptions)) OwnCookings++;
            var (vertices, triangles) = (mesh.vertices, mesh.triangles);
            if (triangles.Length == 0) Debug.LogError("A MeshCollider's mesh has no triangles.", this);
            return triangles.Select(index => vertices[index]).ToArray();
        }
    }
}
