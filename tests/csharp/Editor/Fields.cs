using System;
using System.Collections;
using System.Linq;
using System.Text.RegularExpressions;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public sealed partial class EditorGUI
    {
        static SerializedProperty wrapped;

        public static bool showMixedValue { get; set; }

        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property)
        {
            if (wrapped != null) throw new InvalidOperationException("A property was left open.");
            wrapped = property ?? throw new ArgumentNullException(nameof(property));
            return label;
        }

        public static void EndProperty() => wrapped = wrapped != null ? null : throw new InvalidOperationException("No property is open.");

        /// <summary>It is drawn as its label, and then as what it shows and the property that it stands for.</summary>
        public static float FloatField(Rect position, GUIContent label, float value)
        {
            var isWorked = Gui.Control(label.text, out var input);
            var shown = showMixedValue ? "-" : FormattableString.Invariant($"{value}");
            Gui.Control($"{label.text} = {shown}{(wrapped == null ? "" : $" in {wrapped.propertyPath}")}", out _);
            return isWorked ? (float)input : value;
        }
    }

    public sealed partial class EditorGUILayout
    {
        public static int Popup(GUIContent label, int selectedIndex, GUIContent[] displayedOptions, params GUILayoutOption[] options) =>
            Gui.Control(label.text, out var input) ? Array.FindIndex(displayedOptions, it => it.text == (string)input) : selectedIndex;

        public static bool PropertyField(SerializedProperty property, GUIContent label, params GUILayoutOption[] options)
        {
            if (Gui.Control(label.text, out var input)) property.serializedObject.Edits.Add((property.Path, input));
            return false;
        }
    }

    public partial class SerializedObject
    {
        public UnityEngine.Object[] targetObjects => Targets;

        /// <summary>A field of a list's item. Of such a property, the stand-in knows only the path.</summary>
        SerializedProperty FindItem(string propertyPath)
        {
            var parts = Regex.Match(propertyPath, @"^(.+)\.Array\.data\[(\d+)\]\.(\w+)$").Groups;
            if (!parts[0].Success || !(FindProperty(parts[1].Value) is SerializedProperty list)) return null;
            var item = ((IList)Read(Targets[0], list.Path)).Cast<object>().ElementAtOrDefault(int.Parse(parts[2].Value));
            return item?.GetType().GetField(parts[3].Value) == null ? null : new SerializedProperty(this, -1) { ItemPath = propertyPath };
        }
    }

    public partial class SerializedProperty
    {
        internal string ItemPath;
    }
}
