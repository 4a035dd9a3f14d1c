using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Meshkiln.Editor
{
    /// <summary>The button that gives terrains with no layers their first, and what HDRP makes of layers.</summary>
    static class LayerPreset
    {
        const string Stripes = "In HDRP the package's material shows stripes where layers blend. "
            + "Tick Flat Shading, or use a Shader Graph with a Vertex Color node.";

        static readonly GUIContent Label =
            new GUIContent("Add Natural Colors", "Fill Layers with sand, grass, rock and snow.");

        public static void Draw<T>(Object[] targets, Func<T, TerrainDesc> descriptionOf, Action<T> markDirty) where T : Object
        {
            var terrains = targets.OfType<T>().Where(it => it != null).ToArray();
            if (ColorPalette.IsNeeded && terrains.Any(it => descriptionOf(it) is { FlatShading: false, Layers: { Count: > 1 } }))
                EditorGUILayout.HelpBox(Stripes, MessageType.Warning);
            var bare = terrains.Where(it => descriptionOf(it) is { Layers: null or { Count: 0 } }).ToArray();
            using (new EditorGUI.DisabledScope(bare.Length == 0))
                if (!GUILayout.Button(Label)) return;
            foreach (var terrain in bare)
            {
                Undo.RecordObject(terrain, Label.text);
                descriptionOf(terrain).Layers = ColorLayer.Natural();
                PrefabUtility.RecordPrefabInstancePropertyModifications(terrain);
                markDirty(terrain);
            }
        }
    }
}
