using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public struct LayerMask
    {
        /// <summary>The layers that the project has named.</summary>
        internal static readonly Dictionary<string, int> Names = new Dictionary<string, int>();

        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };

        public static int NameToLayer(string layerName)
        {
            using (Engine.Enter()) return Names.TryGetValue(layerName, out var layer) ? layer : -1;
        }
    }

    public partial class Physics
    {
        public const int IgnoreRaycastLayer = 1 << 2;
        public const int DefaultRaycastLayers = ~IgnoreRaycastLayer;

        /// <summary>The batches of rays that were scheduled.</summary>
        internal static int Batches;

        public static void SyncTransforms()
        {
            using var call = Engine.Enter();
            foreach (var collider in Engine.Objects.OfType<Collider>()) collider.Sync();
        }

        /// <summary>The nearest front face along a ray.</summary>
        internal static RaycastHit Cast(RaycastCommand ray)
        {
            var nearest = new RaycastHit { distance = ray.distance };
            foreach (var collider in Engine.Objects.OfType<Collider>().Where(ray.queryParameters.Sees))
            {
                for (var i = 0; i < collider.Cooked.Length; i += 3)
                {
                    Vector3 Corner(int k) => collider.Pose.MultiplyPoint3x4(collider.Cooked[i + k]);
                    var (a, b, c) = (Corner(0), Corner(1), Corner(2));
                    var normal = Vector3.Cross(b - a, c - a);
                    var approach = Vector3.Dot(ray.direction, normal);
                    var distance = Vector3.Dot(a - ray.from, normal) / approach;
                    if (approach >= 0 || distance < 0 || distance > nearest.distance) continue;

                    var point = ray.from + ray.direction * distance;
                    bool Inside(Vector3 from, Vector3 to) =>
                        Vector3.Dot(Vector3.Cross(to - from, point - from), normal)
                        >= -1e-5f * normal.sqrMagnitude;
                    if (Inside(a, b) && Inside(b, c) && Inside(c, a))
                        nearest = new RaycastHit(collider, point, normal / normal.magnitude, distance);
                }
            }
            return nearest.collider != null ? nearest : default;
        }
    }
}
