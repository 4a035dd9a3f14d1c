using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Converts plain values between Unity's types and the C ABI's.</summary>
    static class Values
    {
        public static uint ToNative(this bool flag) => flag ? 1u : 0u;

        public static mk_vec3 ToNative(this Vector3 v) => new mk_vec3 { x = v.x, y = v.y, z = v.z };

        public static mk_ray ToNative(this Ray ray) => new mk_ray { origin = ray.origin.ToNative(), direction = ray.direction.ToNative() };

        public static mk_transform ToNative(this Matrix4x4 m) => new mk_transform
        {
            x_axis = new mk_vec3 { x = m.m00, y = m.m10, z = m.m20 },
            y_axis = new mk_vec3 { x = m.m01, y = m.m11, z = m.m21 },
            z_axis = new mk_vec3 { x = m.m02, y = m.m12, z = m.m22 },
            origin = new mk_vec3 { x = m.m03, y = m.m13, z = m.m23 },
        };

        public static Vector3 ToUnity(this mk_vec3 v) => new Vector3(v.x, v.y, v.z);

        public static Matrix4x4 ToUnity(this mk_transform t) => new Matrix4x4
        {
            m00 = t.x_axis.x, m01 = t.y_axis.x, m02 = t.z_axis.x, m03 = t.origin.x,
            m10 = t.x_axis.y, m11 = t.y_axis.y, m12 = t.z_axis.y, m13 = t.origin.y,
            m20 = t.x_axis.z, m21 = t.y_axis.z, m22 = t.z_axis.z, m23 = t.origin.z,
            m33 = 1,
        };

        public static Bounds ToUnity(this mk_bounds bounds)
        {
            var (min, max) = (bounds.min.ToUnity(), bounds.max.ToUnity());
            return new Bounds((min + max) * 0.5f, max - min);
        }
    }
}
