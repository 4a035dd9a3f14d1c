using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    public sealed class Gizmos
    {
        internal static readonly List<(Vector3 From, Vector3 To, Color Color)> Lines = new();

        static Gizmos() => Engine.Resetting += Lines.Clear;

        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((from, to, color));

        public static void DrawWireSphere(Vector3 center, float radius) { }
    }
}
