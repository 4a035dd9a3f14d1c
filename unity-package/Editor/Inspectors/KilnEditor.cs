using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>What every generator's Inspector has: its fields, its last build, and the buttons.</summary>
    [CustomEditor(typeof(KilnBehaviour), true), CanEditMultipleObjects]
    class KilnEditor : UnityEditor.Editor
    {
        const int MostMessages = 5;

        static readonly GUIContent RebuildLabel =
            new GUIContent("Rebuild", "Build again now, such as after the ground under a pipe has changed.");

        /// <summary>The status on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        string[] errors = Array.Empty<string>(), warnings = Array.Empty<string>();

        int shownState;
        bool hasDrawnErrors;

        KilnBehaviour[] Components => targets.OfType<KilnBehaviour>().Where(it => it != null).ToArray();

        public override void OnInspectorGUI()
        {
            if (Event.current.type == EventType.Layout) ReadStatus(Components);
            hasDrawnErrors = false;
            serializedObject.Update();
            FieldList.Draw<KilnBehaviour>(serializedObject, Shows, DrawField);
            serializedObject.ApplyModifiedProperties();

            var components = Components;
            DrawStatus(components);
            DrawOwnControls();
            using (new EditorGUI.DisabledScope(!components.Any(it => it.isActiveAndEnabled)))
                if (GUILayout.Button(RebuildLabel))
                    foreach (var component in components) Rebuild(component);
            SaveControls.Draw(components);
        }

        // A build ends after the edit that asked for it has been drawn.
        public override bool RequiresConstantRepaint() => StateOf(Components) != shownState;

        /// <summary>Whether a field matters, given the others.</summary>
        protected virtual bool Shows(string propertyPath) => true;

        protected virtual void DrawField(SerializedProperty field) => EditorGUILayout.PropertyField(field, true);

        protected virtual void DrawOwnControls() { }

        /// <summary>Draws the errors here, and not with the rest of the status.</summary>
        protected void DrawErrors()
        {
            if (!hasDrawnErrors) DrawMessages(errors, MessageType.Error);
            hasDrawnErrors = true;
        }

        /// <summary>Whether a reference is set on some of the selected objects.</summary>
        protected bool AnyHas(string reference) => serializedObject.FindProperty(reference) is var field
            && (field.hasMultipleDifferentValues || field.objectReferenceValue != null);

        /// <summary>Whether a reference may be empty on some of them.</summary>
        protected bool AnyLacks(string reference) => serializedObject.FindProperty(reference) is var field
            && (field.hasMultipleDifferentValues || field.objectReferenceValue == null);

        /// <summary>What the button does.</summary>
        protected virtual void Rebuild(KilnBehaviour component)
        {
            try
            {
                component.Rebuild();
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                Debug.LogError(exception.Message, component);
            }
            EditorApplication.QueuePlayerLoopUpdate();
        }

        void ReadStatus(KilnBehaviour[] components)
        {
            string Named(KilnBehaviour component, string text) =>
                components.Length == 1 ? text : $"{component.name}: {text}";
            errors = components.Where(it => it.Error != null).Select(it => Named(it, it.Error)).ToArray();
            warnings = components.SelectMany(it => it.Warnings.Select(text => Named(it, text))).ToArray();
            shownState = StateOf(components);
        }

        void DrawStatus(KilnBehaviour[] components)
        {
            DrawErrors();
            DrawMessages(warnings, MessageType.Warning);

            var triangles = components.Sum(it => (long)it.TriangleCount);
            var vertices = components.Sum(VerticesOf);
            FieldList.DrawCount("Triangles", triangles);
            FieldList.DrawCount("Vertices", vertices);
        }

        static int StateOf(KilnBehaviour[] components) => components.Aggregate(0, (state, it) =>
            (state, it.Error, it.Warnings, it.TriangleCount, VerticesOf(it)).GetHashCode());

        static long VerticesOf(KilnBehaviour component) => component.Mesh == null ? 0 : component.Mesh.vertexCount;

        static void DrawMessages(string[] messages, MessageType type)
        {
            foreach (var message in messages.Take(MostMessages)) EditorGUILayout.HelpBox(message, type);
            if (messages.Length > MostMessages)
                EditorGUILayout.HelpBox($"The Console has {messages.Length - MostMessages} more.", type);
        }
    }
}
