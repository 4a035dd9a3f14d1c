using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;

namespace Meshkiln.Editor
{
    /// <summary>The import settings, without those that have no effect.</summary>
    [CustomEditor(typeof(KilnImporter), true), CanEditMultipleObjects]
    sealed class KilnImporterEditor : ScriptedImporterEditor
    {
        public override void OnInspectorGUI()
        {
            var importers = targets.OfType<KilnImporter>().ToArray();
            serializedObject.Update();
            FieldList.Draw<KilnImporter>(
                serializedObject, path => importers.Any(it => it.Uses(path)), field => EditorGUILayout.PropertyField(field, true));
            serializedObject.ApplyModifiedProperties();
            ApplyRevertGUI();
        }
    }
}
