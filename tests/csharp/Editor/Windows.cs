using System;
using System.Linq;
using StandIn;
using UnityEditor;
using UnityEngine;

namespace UnityEditor
{
    public class EditorWindow : ScriptableObject
    {
        public Rect position { get; set; } = new Rect(0, 0, 340, 500);

        public static T GetWindow<T>(string title) where T : EditorWindow
        {
            if (Engine.Objects.OfType<T>().FirstOrDefault() is T open) return open;
            var window = CreateInstance<T>();
            window.Send("OnEnable");
            return window;
        }

        public void Repaint() { }

        internal void Send(string message) => GetType().GetMethod(message, Duplicate.Declared)?.Invoke(this, null);

        internal override void Dying() => Send("OnDisable");
    }

    public class SceneView : EditorWindow
    {
        public static event Action<SceneView> duringSceneGui;

        public static void RepaintAll() { }

        internal static void Draw() => duringSceneGui?.Invoke(null);
    }

    public sealed partial class Tools
    {
        public static bool hidden { get; set; }
        public static bool viewToolActive => current == Tool.View;
    }

    public sealed partial class HandleUtility
    {
        /// <summary>Whether a tool has asked for the clicks that would otherwise select.</summary>
        internal static bool HasDefaultControl;

        public static void AddDefaultControl(int controlId) => HasDefaultControl = true;

        /// <summary>The view looks straight down, with a metre to a point.</summary>
        public static Ray GUIPointToWorldRay(Vector2 position) => new Ray(new Vector3(position.x, 100, position.y), Vector3.down);
    }

    public sealed partial class EditorGUI
    {
        public static void DrawRect(Rect rect, Color color) { }
    }

    public sealed partial class EditorGUILayout
    {
        public static string TextField(string label, string text, params GUILayoutOption[] options) =>
            Gui.Control(label, out var input) ? (string)input : text;

        public static int IntField(string label, int value, params GUILayoutOption[] options) =>
            Gui.Control(label, out var input) ? (int)input : value;

        public static int Popup(string label, int selectedIndex, string[] displayedOptions, params GUILayoutOption[] options) =>
            Gui.Control(label, out var input) ? Array.IndexOf(displayedOptions, (string)input) : selectedIndex;

        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options)
        {
            Gui.OpenGroups++;
            return Gui.Control("Scroll", out var input) ? (Vector2)input : scrollPosition;
        }

        public static void EndScrollView() => Gui.OpenGroups--;
    }

    public partial class EditorUtility
    {
        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) => Picked;
    }
}

namespace StandIn
{
    /// <summary>The package's open window, the Scene view, and the hands of their user.</summary>
    static class Windows
    {
        public static EditorWindow Open => Engine.Objects.OfType<EditorWindow>().Single();

        /// <summary>The controls from the top down, after the Editor has had its turn.</summary>
        public static string[] Look()
        {
            EditorLoop.Update();
            Session.Tick();
            Open.Send("Update");
            Gui.Run(() => Open.Send("OnGUI"), EventType.Layout);
            return Gui.Run(() => Open.Send("OnGUI"), EventType.Repaint);
        }

        public static void Set(string control, object value = null)
        {
            Look();
            Undo.IncrementCurrentGroup();
            Gui.Run(() => Open.Send("OnGUI"), EventType.MouseDown, control, value);
            Look();
        }

        /// <summary>Sends the Scene view an event above a point of the ground. Gives whether it was used up.</summary>
        public static bool InScene(EventType type, float x, float z, KeyCode key = KeyCode.None, bool alt = false)
        {
            Undo.IncrementCurrentGroup();
            HandleUtility.HasDefaultControl = false;
            Gui.Run(SceneView.Draw, EventType.Layout);
            Gui.Run(() =>
            {
                (Event.current.mousePosition, Event.current.keyCode, Event.current.alt) = (new Vector2(x, z), key, alt);
                SceneView.Draw();
            }, type);
            Undo.Flush();
            return Event.current.type == EventType.Used;
        }
    }
}
