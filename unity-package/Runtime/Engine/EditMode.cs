using UnityEngine;

namespace Meshkiln
{
    /// <summary>What components ask of the Editor. In a player it does nothing.</summary>
    static class EditMode
    {
        /// <summary>Edit mode runs no frame unless something asks for one.</summary>
        public static void RequestFrame()
        {
#if UNITY_EDITOR
            UnityEditor.EditorApplication.QueuePlayerLoopUpdate();
#endif
        }

        /// <summary>Whether it is in Prefab Mode or a preview, and so no part of the open scenes.</summary>
        public static bool IsApart(Component component) =>
#if UNITY_EDITOR
            UnityEditor.SceneManagement.EditorSceneManager.IsPreviewSceneObject(component.gameObject);
#else
            false;
#endif
    }
}
