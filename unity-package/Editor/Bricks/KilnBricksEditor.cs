using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [CustomEditor(typeof(KilnBricks))]
    sealed class KilnBricksEditor : UnityEditor.Editor
    {
        /// <summary>The error on show. IMGUI needs the same controls from a layout to its repaint.</summary>
        string error;

        public override void OnInspectorGUI()
        {
            var model = (KilnBricks)target;
            bool Shows(string path) => path switch
            {
                nameof(KilnBricks.Zip) => model.PartsFrom == BrickSource.Zip,
                "Description.Scale" or "Description.Optimize" or "Description.Optimization" => false,
                _ => true,
            };
            serializedObject.Update();
            FieldList.Draw<MonoBehaviour>(serializedObject, Shows, field => EditorGUILayout.PropertyField(field, true));
            serializedObject.ApplyModifiedProperties();

            if (Event.current.type == EventType.Layout) error = model.Error;
            if (error != null) EditorGUILayout.HelpBox(error, MessageType.Error);
            if (GUILayout.Button("Open Brick Builder")) EditorApplication.delayCall += BrickWindow.Open;
        }

        public override bool RequiresConstantRepaint() => ((KilnBricks)target).Error != error;
    }
}
