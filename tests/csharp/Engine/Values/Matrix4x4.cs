using System;

namespace UnityEngine
{
    /// <summary>Affine matrices only. The fields lie column after column, as Unity's do.</summary>
    public partial struct Matrix4x4 : IEquatable<Matrix4x4>
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 origin)
        {
            (m00, m10, m20, m30) = (x.x, x.y, x.z, 0);
            (m01, m11, m21, m31) = (y.x, y.y, y.z, 0);
            (m02, m12, m22, m32) = (z.x, z.y, z.z, 0);
            (m03, m13, m23, m33) = (origin.x, origin.y, origin.z, 1);
        }

        public static Matrix4x4 identity => TRS(Vector3.zero, Quaternion.identity, Vector3.one);

        Vector3 X => new Vector3(m00, m10, m20);
        Vector3 Y => new Vector3(m01, m11, m21);
        Vector3 Z => new Vector3(m02, m12, m22);
        Vector3 Origin => new Vector3(m03, m13, m23);

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new(q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, pos);

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4(
            a.MultiplyVector(b.X), a.MultiplyVector(b.Y), a.MultiplyVector(b.Z),
            a.MultiplyPoint3x4(b.Origin));

        public Vector3 MultiplyVector(Vector3 vector) => X * vector.x + Y * vector.y + Z * vector.z;
        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + Origin;

        public bool Equals(Matrix4x4 other) =>
            X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z) && Origin.Equals(other.Origin);
    }
}
