using System;
using UnityEngine;
using Object = UnityEngine.Object;
#if UNITY_EDITOR
using UnityEditor;
#endif

namespace Meshkiln
{
    /// <summary>Changes of saved objects. In edit mode Unity's undo records them, which also marks the scene as changed.</summary>
    static class UndoableEdits
    {
#if UNITY_EDITOR
        const string Name = "Edit Bricks";
#endif

        public static void Created(GameObject target)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying) Undo.RegisterCreatedObjectUndo(target, Name);
#endif
        }

        public static void Change(Action change, params Object[] targets)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                foreach (var target in targets) Undo.RecordObject(target, Name);
                change();
                foreach (var target in targets) PrefabUtility.RecordPrefabInstancePropertyModifications(target);
                return;
            }
#endif
            change();
        }

        /// <summary>The caller gives it its pose afterwards.</summary>
        public static void Reparent(Transform target, Transform parent)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                Undo.SetTransformParent(target, parent, Name);
                return;
            }
#endif
            target.SetParent(parent, false);
        }

        public static void Destroy(GameObject target)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                Undo.DestroyObjectImmediate(target);
                return;
            }
#endif
            // It lasts to the end of the frame, and must not be read back until then.
            target.transform.SetParent(null, false);
            Object.Destroy(target);
        }
    }
}
