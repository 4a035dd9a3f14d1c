using System;
using System.Globalization;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnVoxelWorld)), CanEditMultipleObjects]
    sealed class KilnVoxelWorldEditor : UnityEditor.Editor
    {
        /// <summary>The world picks the first two itself, and takes only heights from its terrain.</summary>
        static readonly string[] Hidden =
        {
            "m_Script", "Description.Lod", "Description.FirstCell", "Terrain.FlatShading", "Terrain.MaxError",
            "Terrain.Lod", "Terrain.NeighborLods", "Terrain.UVScale", "Terrain.Layers",
        };

        /// <summary>The status on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        string[] errors = Array.Empty<string>();

        int shownState;

        KilnVoxelWorld[] Worlds => targets.OfType<KilnVoxelWorld>().Where(it => it != null).ToArray();

        public override void OnInspectorGUI()
        {
            var worlds = Worlds;
            bool Shows(string path) => path switch
            {
                nameof(KilnVoxelWorld.Terrain) or nameof(KilnVoxelWorld.Strata) => worlds.Any(it => it.StartFrom == WorldStart.Terrain),
                nameof(KilnVoxelWorld.File) => worlds.Any(it => it.StartFrom == WorldStart.File),
                _ => !Hidden.Contains(path),
            };
            serializedObject.Update();
            var field = serializedObject.GetIterator();
            for (var opens = true; field.NextVisible(opens);)
            {
                var isShown = Shows(field.propertyPath);
                opens = isShown && field.propertyPath is nameof(KilnVoxelWorld.Description) or nameof(KilnVoxelWorld.Terrain);
                if (isShown && !opens) EditorGUILayout.PropertyField(field, true);
            }
            serializedObject.ApplyModifiedProperties();

            if (Event.current.type == EventType.Layout)
                (errors, shownState) = (worlds.Select(it => it.Error).Where(it => it != null).ToArray(), StateOf(worlds));
            foreach (var error in errors) EditorGUILayout.HelpBox(error, MessageType.Error);
            void DrawSum(string label, Func<KilnVoxelWorld, long> count) =>
                EditorGUILayout.LabelField(label, worlds.Sum(count).ToString("N0", CultureInfo.InvariantCulture));
            DrawSum("Chunks", it => it.Counts.Chunks);
            DrawSum("Box Colliders", it => it.Counts.Colliders);
            DrawSum("Still to Build", it => it.PendingCount);
            DrawSum("Triangles", it => it.Counts.Triangles);
        }

        public override bool RequiresConstantRepaint() => StateOf(Worlds) != shownState;

        static int StateOf(KilnVoxelWorld[] worlds) =>
            worlds.Aggregate(0, (state, it) => (state, it.Error, it.Counts, it.PendingCount).GetHashCode());
    }
}
