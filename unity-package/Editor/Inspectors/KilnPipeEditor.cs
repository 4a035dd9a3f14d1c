using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnPipe)), CanEditMultipleObjects]
    sealed class KilnPipeEditor : KilnEditor
    {
        protected override bool Shows(string propertyPath) => propertyPath switch
        {
            "Description.Start" or "Description.StartDirection" => AnyLacks(nameof(KilnPipe.StartPort)),
            "Description.End" or "Description.EndDirection" => AnyLacks(nameof(KilnPipe.EndPort)),
            "Description.GroundLayers" => AnyLacks(nameof(KilnPipe.Terrain)),
            _ => true,
        };

        void OnSceneGUI()
        {
            var pipe = (KilnPipe)target;
            var (handles, desc) = (new LocalHandles(pipe), pipe.Description);
            // A port that is an object has Unity's own tools.
            if (pipe.StartPort == null) Port(handles, "Pipe Start", ref desc.Start, ref desc.StartDirection);
            if (pipe.EndPort == null) Port(handles, "Pipe End", ref desc.End, ref desc.EndDirection);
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
