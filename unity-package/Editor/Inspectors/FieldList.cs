using System;
using System.Globalization;
using UnityEditor;

namespace Meshkiln.Editor
{
    /// <summary>Draws a component's or an importer's fields, with those of its descriptions among them.</summary>
    static class FieldList
    {
        const string Optimization = "Description." + nameof(LDrawDesc.Optimization);

        /// <summary>The object's own fields come first, and then those of <typeparamref name="TBase"/>.</summary>
        public static void Draw<TBase>(SerializedObject owner, Func<string, bool> shows, Action<SerializedProperty> draw)
        {
            static bool IsCommon(string path) => typeof(TBase).GetField(path) != null;
            Draw(owner, path => !IsCommon(path) && shows(path), draw);
            EditorGUILayout.Space();
            Draw(owner, path => IsCommon(path) && shows(path), draw);
        }

        /// <summary>Whether it is a field of the optimiser that one mesh has no use for.</summary>
        public static bool NeedsObjects(string path) =>
            path is Optimization + "." + nameof(OptimizeDesc.LodCount) or Optimization + "." + nameof(OptimizeDesc.SplitSize);

        public static void DrawCount(string label, long count) =>
            EditorGUILayout.LabelField(label, count.ToString("N0", CultureInfo.InvariantCulture));

        public static void Draw(SerializedObject owner, Func<string, bool> shows, Action<SerializedProperty> draw)
        {
            var field = owner.GetIterator();
            var opens = true;
            while (field.NextVisible(opens))
            {
                var path = field.propertyPath;
                var isShown = path != "m_Script" && shows(path) && IsSwitchedOn(owner, path);
                // A description's fields stand in the list themselves, not behind a foldout.
                opens = isShown && IsDescription(owner, path);
                if (isShown && !opens) draw(field);
            }
        }

        static bool IsDescription(SerializedObject owner, string path) =>
            path == Optimization || path.EndsWith("Description", StringComparison.Ordinal)
            || (path == nameof(KilnVoxelWorld.Terrain) && owner.targetObjects[0] is KilnVoxelWorld);

        static bool IsSwitchedOn(SerializedObject owner, string path)
        {
            var toggle = path switch
            {
                Optimization => owner.FindProperty("Description." + nameof(LDrawDesc.Optimize)),
                nameof(KilnBehaviour.Lightmap) => owner.FindProperty(nameof(KilnBehaviour.GenerateLightmapUVs)),
                _ => null,
            };
            return toggle == null || toggle.hasMultipleDifferentValues || toggle.boolValue;
        }
    }
}
