using System.Linq;

namespace UnityEngine
{
    public class BoxCollider : Collider
    {
        /// <summary>A corner's three bits are its sides in X, Y and Z.</summary>
        static readonly int[] Triangles =
            { 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3 };

        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;

        internal override void Sync()
        {
            base.Sync();
            Vector3 Corner(int bits) => new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2) - Vector3.one / 2;
            Cooked = Triangles.Select(bits => center + Vector3.Scale(Corner(bits), size)).ToArray();
        }

        internal override void CopyFrom(Component original) =>
            (center, size) = (((BoxCollider)original).center, ((BoxCollider)original).size);
    }

    /// <summary>The stand-in's rays do not meet it.</summary>
    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    /// <summary>The stand-in's rays do not meet it.</summary>
    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }
    }
}
