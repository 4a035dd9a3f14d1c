using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Meshkiln.Editor
{
    /// <summary>The button that gives terrains with no layers their first.</summary>
    static class LayerPreset
    {
        static readonly GUIContent Label =
            new GUIContent("Add Natural Colors", "Fill Layers with sand, grass, rock and snow.");

        public static void Draw<T>(Object[] targets, Func<T, TerrainDesc> descriptionOf, Action<T> markDirty) where T : Object
        {
            var bare = targets.OfType<T>().Where(it => it != null && descriptionOf(it) is { Layers: null or { Count: 0 } }).ToArray();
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
