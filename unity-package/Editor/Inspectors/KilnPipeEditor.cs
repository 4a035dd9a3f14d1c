using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnPipe)), CanEditMultipleObjects]
    sealed class KilnPipeEditor : KilnEditor
    {
        protected override bool Shows(string propertyPath) =>
            targets.OfType<KilnPipe>().Any(pipe => Applies(propertyPath, pipe, pipe.Description));

        static bool Applies(string propertyPath, KilnPipe pipe, PipeDesc desc) => propertyPath switch
        {
            "Description.Start" or "Description.StartDirection" => pipe.StartPort == null,
            "Description.End" or "Description.EndDirection" => pipe.EndPort == null && !desc.Closed,
            "Description.TeeAxis" => !desc.Closed && desc.TeeRadius > 0,
            "EndPort" or "Description.TeeRadius" or "Description.Caps" => !desc.Closed,
            _ => PipeFields.Applies(propertyPath, desc, pipe.Terrain != null),
        };

        void OnSceneGUI()
        {
            var pipe = (KilnPipe)target;
            var (handles, desc) = (new LocalHandles(pipe), pipe.Description);
            // A port that is an object has Unity's own tools.
            if (pipe.StartPort == null) Port(handles, "Pipe Start", ref desc.Start, ref desc.StartDirection);
            if (pipe.EndPort == null && !desc.Closed) Port(handles, "Pipe End", ref desc.End, ref desc.EndDirection);
            for (var i = 0; i < desc.Waypoints?.Count; i++)
            {
                if (!handles.Point("Move Waypoint", desc.Waypoints[i], out var moved)) continue;
                desc.Waypoints[i] = moved;
                handles.Apply();
            }
        }

        static void Port(LocalHandles handles, string name, ref Vector3 point, ref Vector3 direction)
        {
            if (Tools.current == Tool.Rotate)
            {
                if (!handles.Direction($"Turn {name}", point, direction, out var turned)) return;
                direction = turned;
            }
            else
            {
                if (!handles.Point($"Move {name}", point, out var moved)) return;
                point = moved;
            }
            handles.Apply();
        }
    }
}
