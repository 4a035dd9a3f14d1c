using System;
using System.Globalization;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnTerrainStreamer)), CanEditMultipleObjects]
    sealed class KilnTerrainStreamerEditor : UnityEditor.Editor
    {
        /// <summary>The streamer picks the levels of detail itself.</summary>
        static readonly string[] Hidden = { "m_Script", "Description.Lod", "Description.NeighborLods" };

        /// <summary>The status on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        string[] errors = Array.Empty<string>();

        int shownState;

        KilnTerrainStreamer[] Streamers => targets.OfType<KilnTerrainStreamer>().Where(it => it != null).ToArray();

        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            var field = serializedObject.GetIterator();
            for (var opens = true; field.NextVisible(opens);)
            {
                opens = field.propertyPath == nameof(KilnTerrainStreamer.Description);
                if (!opens && !Hidden.Contains(field.propertyPath)) EditorGUILayout.PropertyField(field, true);
            }
            serializedObject.ApplyModifiedProperties();
            LayerPreset.Draw<KilnTerrainStreamer>(targets, it => it.Description, it => it.MarkDirty());

            var streamers = Streamers;
            if (Event.current.type == EventType.Layout)
                (errors, shownState) = (streamers.Select(it => it.Error).Where(it => it != null).ToArray(), StateOf(streamers));
            foreach (var error in errors) EditorGUILayout.HelpBox(error, MessageType.Error);
            void DrawSum(string label, Func<KilnTerrainStreamer, long> count) =>
                EditorGUILayout.LabelField(label, streamers.Sum(count).ToString("N0", CultureInfo.InvariantCulture));
            DrawSum("Chunks", it => it.Counts.Chunks);
            DrawSum("With Colliders", it => it.Counts.Colliders);
            DrawSum("Still to Build", it => it.PendingCount);
            DrawSum("Triangles", it => it.Counts.Triangles);
        }

        public override bool RequiresConstantRepaint() => StateOf(Streamers) != shownState;

        static int StateOf(KilnTerrainStreamer[] streamers) =>
            streamers.Aggregate(0, (state, it) => (state, it.Error, it.Counts, it.PendingCount).GetHashCode());
    }
}
