using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum Tool { View, Move, Rotate, Scale }

    public enum PivotRotation { Local, Global }

    public sealed partial class Tools
    {
        static Tools() => Engine.Resetting += () => current = Tool.Move;

        public static Tool current { get; set; } = Tool.Move;
        public static PivotRotation pivotRotation { get; set; }
    }

    public sealed partial class HandleUtility
    {
        public static float GetHandleSize(Vector3 position) => 1;
    }

    public sealed class Handles
    {
        /// <summary>Where the mouse is down, and what it does, until a handle takes it.</summary>
        internal static (Vector3 At, object Motion)? Grip;

        static bool isScoped;

        public delegate void CapFunction(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType);

        public static void DotHandleCap(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType) { }

        public static void DrawWireCube(Vector3 center, Vector3 size) { }

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation) =>
            Takes(position, out Vector3 to) ? to : position;

        public static Quaternion RotationHandle(Quaternion rotation, Vector3 position) =>
            Takes(position, out Quaternion turn) ? Rotations.Then(rotation, turn) : rotation;

        public static Vector3 Slider(Vector3 position, Vector3 direction, float size, CapFunction capFunction, float snap) =>
            Takes(position, out Vector3 to)
                ? position + direction.normalized * Vector3.Dot(to - position, direction.normalized)
                : position;

        static bool Takes<T>(Vector3 position, out T motion)
        {
            if (isScoped) throw new NotSupportedException("The stand-in's handles are in world space.");
            motion = default;
            if (!(Grip?.Motion is T given) || !(Vector3.Distance(Grip.Value.At, position) < 1e-3f)) return false;
            (motion, Grip, Gui.HasChanged) = (given, null, true);
            return true;
        }

        public struct DrawingScope : IDisposable
        {
            public DrawingScope(Matrix4x4 matrix) => isScoped = true;

            public void Dispose() => isScoped = false;
        }
    }
}
