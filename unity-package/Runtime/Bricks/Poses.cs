using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Between transforms and a builder's matrices.</summary>
    static class Poses
    {
        /// <summary>Files round their matrices, so a rest this near to none needs no mesh of its own.</summary>
        const float Rounding = 0.003f;

        public static Matrix4x4 Local(Transform target) => Matrix4x4.TRS(target.localPosition, target.localRotation, target.localScale);

        /// <summary>It does not go through the world, which would lose digits far from the origin.</summary>
        public static Matrix4x4 Within(Transform root, Transform target)
        {
            var pose = Matrix4x4.identity;
            for (; target != root && target != null; target = target.parent) pose = Local(target) * pose;
            return pose;
        }

        public static Vector3 Position(Matrix4x4 pose) => pose.MultiplyPoint3x4(Vector3.zero);

        public static Matrix4x4 At(Matrix4x4 pose, Vector3 position)
        {
            (pose.m03, pose.m13, pose.m23) = (position.x, position.y, position.z);
            return pose;
        }

        /// <summary>Gives <paramref name="target"/> the nearest pose that it can hold, and returns the rest, which never mirrors.</summary>
        public static Matrix4x4 Apply(Matrix4x4 pose, Transform target)
        {
            var (x, y, z) = (pose.MultiplyVector(Vector3.right), pose.MultiplyVector(Vector3.up), pose.MultiplyVector(Vector3.forward));
            var volume = Vector3.Dot(x.normalized, Vector3.Cross(y.normalized, z.normalized));
            var isSound = Math.Abs(volume) > 0.01f;
            static float Length(Vector3 axis) => Math.Abs(axis.magnitude - 1) < Rounding / 3 ? 1 : axis.magnitude;
            var scale = isSound ? new Vector3(Length(x), Length(y), Length(z)) : Vector3.one;
            if (volume < 0) scale.x = -scale.x;
            target.localPosition = Position(pose);
            target.localRotation = isSound ? Quaternion.LookRotation(z, y) : Quaternion.identity;
            target.localScale = scale;
            return At(Local(target).inverse * pose, Vector3.zero);
        }

        public static bool Deforms(Matrix4x4 rest)
        {
            bool Moves(Vector3 axis) => Vector3.Distance(rest.MultiplyVector(axis), axis) > Rounding;
            return Moves(Vector3.right) || Moves(Vector3.up) || Moves(Vector3.forward);
        }
    }
}
