using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public partial struct Quaternion
    {
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Rotations.Then(rhs, lhs);

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            var (z, x) = (forward.normalized, Vector3.Cross(upwards, forward).normalized);
            if (x == Vector3.zero) throw new ArgumentException("The two directions give no rotation.");
            var y = Vector3.Cross(z, x);
            var q = Numerics.Quaternion.CreateFromRotationMatrix(
                new Numerics.Matrix4x4(x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1));
            return new Quaternion(q.X, q.Y, q.Z, q.W);
        }

        public static Quaternion LookRotation(Vector3 forward)
        {
            const float Degrees = 180 / MathF.PI;
            var unit = forward.normalized;
            if (unit == Vector3.zero) throw new ArgumentException("Look rotation viewing vector is zero.");
            return Euler(-MathF.Asin(unit.y) * Degrees, MathF.Atan2(unit.x, unit.z) * Degrees, 0);
        }
    }

    static class Rotations
    {
        public static Quaternion Then(Quaternion first, Quaternion second)
        {
            var q = new Numerics.Quaternion(second.x, second.y, second.z, second.w)
                * new Numerics.Quaternion(first.x, first.y, first.z, first.w);
            return new Quaternion(q.X, q.Y, q.Z, q.W);
        }
    }
}
