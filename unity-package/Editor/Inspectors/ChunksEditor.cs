using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>The Inspector of a component that shows chunks around a target: its fields, its error and its counts.</summary>
    abstract class ChunksEditor<T> : UnityEditor.Editor where T : MonoBehaviour
    {
        /// <summary>The status on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        string[] errors = Array.Empty<string>();

        int shownState;

        protected T[] Components => targets.OfType<T>().Where(it => it != null).ToArray();

        protected abstract string CollidersLabel { get; }

        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            FieldList.Draw(serializedObject, Shows, field => EditorGUILayout.PropertyField(field, true));
            serializedObject.ApplyModifiedProperties();
            DrawOwnControls();

            var all = Array.ConvertAll(Components, StatusOf);
            if (Event.current.type == EventType.Layout)
                (errors, shownState) = (all.Select(it => it.Error).Where(it => it != null).ToArray(), State());
            foreach (var error in errors) EditorGUILayout.HelpBox(error, MessageType.Error);
            FieldList.DrawCount("Chunks", all.Sum(it => it.Counts.Chunks));
            FieldList.DrawCount(CollidersLabel, all.Sum(it => it.Counts.Colliders));
            FieldList.DrawCount("Still to Build", all.Sum(it => it.Pending));
            FieldList.DrawCount("Triangles", all.Sum(it => it.Counts.Triangles));
        }

        public override bool RequiresConstantRepaint() => State() != shownState;

        /// <summary>Whether a field matters, given the others.</summary>
        protected abstract bool Shows(string propertyPath);

        protected abstract (string Error, int Pending, (int Chunks, int Colliders, long Triangles) Counts) StatusOf(T component);

        protected virtual void DrawOwnControls() { }

        int State() => Components.Aggregate(0, (state, it) => (state, StatusOf(it)).GetHashCode());
    }
}
