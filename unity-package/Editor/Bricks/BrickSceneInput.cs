using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>Works a cursor with the Scene view's mouse and keys. Navigating the view stays as it is.</summary>
    static class BrickSceneInput
    {
        /// <summary>Takes one event. Gives false if the user has put the tool down.</summary>
        public static bool Handle(BrickCursor cursor)
        {
            var input = Event.current;
            var control = GUIUtility.GetControlID(FocusType.Passive);
            Ray Pointer() => HandleUtility.GUIPointToWorldRay(input.mousePosition);
            switch (input.type)
            {
                case EventType.Layout:
                    // A click would otherwise select what lies under it.
                    HandleUtility.AddDefaultControl(control);
                    return true;
                case EventType.MouseMove:
                    cursor.Aim(Pointer());
                    break;
                case EventType.MouseLeaveWindow:
                    cursor.Hide();
                    break;
                case EventType.MouseDown when input.button == 0 && !input.alt && !Tools.viewToolActive:
                    cursor.Click(Pointer());
                    input.Use();
                    break;
                case EventType.KeyDown when input.keyCode == KeyCode.Escape:
                    input.Use();
                    return false;
                case EventType.KeyDown when TurnFor(input.keyCode) is Quaternion turn:
                    cursor.Rotation = turn * cursor.Rotation;
                    cursor.Aim(Pointer());
                    input.Use();
                    break;
                default:
                    return true;
            }
            SceneView.RepaintAll();
            return true;
        }

        static Quaternion? TurnFor(KeyCode key) => key switch
        {
            KeyCode.LeftArrow => Quaternion.Euler(0, -90, 0),
            KeyCode.RightArrow => Quaternion.Euler(0, 90, 0),
            KeyCode.UpArrow => Quaternion.Euler(90, 0, 0),
            KeyCode.DownArrow => Quaternion.Euler(-90, 0, 0),
            _ => null,
        };
    }
}
