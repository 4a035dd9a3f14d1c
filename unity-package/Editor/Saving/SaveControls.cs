using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>The Inspector's "Save as Asset" button and its option.</summary>
    static class SaveControls
    {
        const string Title = "Save as Asset";
        const string ReplaceKey = "Meshkiln.Save.Replace";

        static readonly GUIContent
            ReplaceLabel = new GUIContent("Replace Component", "Remove this component, and show the saved mesh."),
            SaveLabel = new GUIContent(Title + "...", "Save a copy of the mesh, with its materials and textures.");

        public static void Draw(KilnBehaviour[] components)
        {
            EditorGUILayout.Space();
            // Each object needs a file name of its own.
            using var scope = new EditorGUI.DisabledScope(components.Length != 1 || components[0].TriangleCount == 0);
            var replaces = EditorGUILayout.Toggle(ReplaceLabel, SessionState.GetBool(ReplaceKey, false));
            SessionState.SetBool(ReplaceKey, replaces);
            if (!GUILayout.Button(SaveLabel)) return;
            Save(components[0], replaces);
            // A dialog has spoilt the layout, and the component may be gone.
            GUIUtility.ExitGUI();
        }

        static void Save(KilnBehaviour component, bool replaces)
        {
            var name = string.Join("_", component.name.Split(Path.GetInvalidFileNameChars()));
            var path = EditorUtility.SaveFilePanelInProject(Title, name, "asset", "Choose where the mesh goes.");
            if (string.IsNullOrEmpty(path)) return;
            try
            {
                component.Rebuild();
                var saved = MeshAsset.Save(component.Mesh, component.GetComponent<MeshRenderer>().sharedMaterials, path);
                if (replaces) Replace(component, saved);
                EditorGUIUtility.PingObject(saved.Mesh);
            }
            catch (Exception exception) when (exception is MeshkilnException or ArgumentException)
            {
                EditorUtility.DisplayDialog(Title, $"Nothing was saved: {exception.Message}", "OK");
            }
        }

        static void Replace(KilnBehaviour component, MeshAsset saved)
        {
            const string UndoName = "Replace by Saved Mesh";
            var owner = component.gameObject;
            Undo.IncrementCurrentGroup();
            // First, so that what undo brings back never refers to the component's unsaved objects.
            Undo.DestroyObjectImmediate(component);
            Change(owner.GetComponent<MeshFilter>(), filter => filter.sharedMesh = saved.Mesh);
            Change(owner.GetComponent<MeshRenderer>(), renderer => renderer.sharedMaterials = saved.Materials);
            if (owner.TryGetComponent(out MeshCollider collider)) Change(collider, it => it.sharedMesh = saved.ForCollider);
            Undo.SetCurrentGroupName(UndoName);

            static void Change<T>(T part, Action<T> change) where T : Component
            {
                Undo.RecordObject(part, UndoName);
                change(part);
                PrefabUtility.RecordPrefabInstancePropertyModifications(part);
            }
        }
    }
}
