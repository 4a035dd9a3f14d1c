using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;

namespace StandIn
{
    /// <summary>One event's pass through immediate-mode controls.</summary>
    static class Gui
    {
        static readonly List<string> Drawn = new List<string>();
        static (string Control, object Value) input;

        public static bool IsDisabled, HasChanged;
        public static int OpenGroups;

        /// <summary>What the last pass's controls showed, by their names.</summary>
        public static readonly Dictionary<string, Color32[]> Pictures = new Dictionary<string, Color32[]>();

        /// <summary>Gives the controls' names. A greyed one's is in brackets, and it takes no input.</summary>
        public static string[] Run(Action draw, EventType type, string control = null, object value = null)
        {
            Drawn.Clear();
            Pictures.Clear();
            OpenGroups = 0;
            (Event.current, input, HasChanged) = (new Event { type = type }, (control, value), false);
            try
            {
                draw();
                if (OpenGroups != 0) throw new InvalidOperationException("A layout group was left open.");
            }
            catch (ExitGUIException) { }
            if (IsDisabled) throw new InvalidOperationException("A disabled scope was left open.");
            return input.Control == null ? Drawn.ToArray() : throw new InvalidOperationException($"No control is {control}.");
        }

        public static bool Control(string name, out object value)
        {
            Drawn.Add(IsDisabled ? $"[{name}]" : name);
            value = input.Value;
            if (IsDisabled || name != input.Control) return false;
            input = default;
            return HasChanged = true;
        }
    }
}

namespace UnityEngine
{
    public enum EventType { MouseDown = 0, MouseUp = 1, MouseMove = 2, MouseDrag = 3, KeyDown = 4, KeyUp = 5, Repaint = 7, Layout = 8, DragUpdated = 9, DragPerform = 10, Used = 12, MouseLeaveWindow = 21 }

    public sealed partial class Event
    {
        public static Event current { get; set; }
        public EventType type { get; set; }
    }

    public sealed class ExitGUIException : Exception { }

    public sealed class GUILayoutOption { }

    public partial class GUIContent
    {
        public GUIContent(string text, string tooltip) => (this.text, this.tooltip) = (text, tooltip);

        public string text { get; set; }
    }

    public partial class GUIUtility
    {
        public static void ExitGUI() => throw new ExitGUIException();
    }

    public partial class GUILayout
    {
        public static bool Button(GUIContent content, params GUILayoutOption[] options) => Gui.Control(content.text, out _);
    }
}
