using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>A field for each parameter that the selected surfaces' formulas use.</summary>
    sealed class ParameterFields
    {
        /// <summary>What a name gets when it is typed. Unlike 0, it flattens no product and spoils no quotient.</summary>
        const float FirstValue = 1;

        readonly Dictionary<KilnSurface, FormulaNames> formulas = new Dictionary<KilnSurface, FormulaNames>();

        /// <summary>Gives a value to each new name, and drops the untouched ones that typing left behind.</summary>
        public static void FollowFormula(KilnSurface surface)
        {
            var desc = surface.Description;
            var names = new FormulaNames().Read(desc);
            if (!names.IsValid) return;
            var list = desc.Parameters ?? new List<SurfaceParameter>();
            var next = list.FindAll(it => it.Value != FirstValue || names.Parameters.Any(name => IsNamed(it, name)));
            next.AddRange(names.Parameters.Where(name => ValueOf(desc, name) == null)
                .Select(name => new SurfaceParameter { Name = name, Value = FirstValue }));
            if (!next.SequenceEqual(list)) SurfaceEdit.Make(surface, "Change Formula", () => desc.Parameters = next);
        }

        /// <summary>While a formula is half typed, the fields of the last whole one stay.</summary>
        public void Draw(KilnSurface[] surfaces, SerializedProperty list)
        {
            foreach (var surface in surfaces)
            {
                if (!formulas.ContainsKey(surface)) formulas[surface] = new FormulaNames();
                if (Event.current.type == EventType.Layout) formulas[surface].Read(surface.Description);
            }
            foreach (var name in surfaces.SelectMany(it => formulas[it].Parameters).Distinct())
                Draw(name, Array.FindAll(surfaces, it => formulas[it].Parameters.Contains(name)), list);
        }

        static void Draw(string name, KilnSurface[] users, SerializedProperty list)
        {
            var values = users.Select(it => ValueOf(it.Description, name)).Distinct().ToArray();
            var (area, label) = (EditorGUILayout.GetControlRect(), new GUIContent(name, "A parameter of the formula."));
            // The saved entry gives the field its override's mark and menu.
            var index = IndexOf(users[0].Description, name);
            var entry = index >= 0 && list.serializedObject.targetObjects.Length == 1
                ? list.serializedObject.FindProperty($"{list.propertyPath}.Array.data[{index}].{nameof(SurfaceParameter.Value)}")
                : null;
            if (entry != null) label = EditorGUI.BeginProperty(area, label, entry);
            // A name that a script left without a value shows a dash too.
            EditorGUI.showMixedValue = values.Length > 1 || values[0] == null;
            EditorGUI.BeginChangeCheck();
            var value = EditorGUI.FloatField(area, label, values[0] ?? FirstValue);
            var isChanged = EditorGUI.EndChangeCheck();
            EditorGUI.showMixedValue = false;
            if (entry != null) EditorGUI.EndProperty();
            if (!isChanged) return;
            foreach (var surface in users)
                SurfaceEdit.Make(surface, $"Change {name}", () => surface.Description.Set(name, value));
        }

        static bool IsNamed(SurfaceParameter parameter, string name) =>
            string.Equals(parameter.Name?.Trim(), name, StringComparison.OrdinalIgnoreCase);

        static int IndexOf(SurfaceDesc desc, string name) => desc.Parameters?.FindLastIndex(it => IsNamed(it, name)) ?? -1;

        /// <summary>What the build takes for a name: the list's value, or else the library's own for a and b.</summary>
        static float? ValueOf(SurfaceDesc desc, string name) =>
            IndexOf(desc, name) is >= 0 and var index ? desc.Parameters[index].Value
            : name switch { "a" => 0.8f, "b" => 0.1f, _ => (float?)null };
    }
}
