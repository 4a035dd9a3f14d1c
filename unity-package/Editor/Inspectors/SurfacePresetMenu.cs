using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>The Inspector's menu of <see cref="SurfacePresets"/>.</summary>
    static class SurfacePresetMenu
    {
        static readonly GUIContent Label = new GUIContent("Preset", "Replace the formula and its fields with an example.");

        static readonly (string Name, Func<SurfaceDesc> Make)[] Presets =
        {
            ("Bowl", SurfacePresets.Bowl),
            ("Ripple", SurfacePresets.Ripple),
            ("Waves", SurfacePresets.Waves),
            ("Torus", SurfacePresets.Torus),
            ("M\u00f6bius Strip", SurfacePresets.MoebiusStrip),
            ("Gyroid", SurfacePresets.Gyroid),
        };

        static readonly GUIContent[] Entries =
            Presets.Select(it => it.Name).Prepend("Choose...").Select(name => new GUIContent(name, "")).ToArray();

        public static void Draw(KilnSurface[] surfaces)
        {
            var entry = EditorGUILayout.Popup(Label, 0, Entries);
            if (entry <= 0) return;
            foreach (var surface in surfaces)
                SurfaceEdit.Make(surface, "Choose Surface Preset", () => surface.Description = Presets[entry - 1].Make());
            // The controls below are no longer those that were laid out.
            GUIUtility.ExitGUI();
        }
    }
}
