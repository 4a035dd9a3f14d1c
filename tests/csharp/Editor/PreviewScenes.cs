using System.Collections.Generic;
using UnityEngine;

namespace UnityEditor.SceneManagement
{
    public sealed partial class EditorSceneManager
    {
        /// <summary>The objects that are open in Prefab Mode.</summary>
        internal static readonly HashSet<Object> Previewed = new HashSet<Object>();

        public static bool IsPreviewSceneObject(Object obj) => Previewed.Contains(obj);
    }
}
