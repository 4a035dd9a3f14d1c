using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public struct UndoRedoInfo { }

    public struct ObjectChangeEventStream { }

    public static class ObjectChangeEvents
    {
        public delegate void ObjectChangeEventsHandler(ref ObjectChangeEventStream stream);

        public static event ObjectChangeEventsHandler changesPublished;

        /// <summary>Follows what the user has done with the Editor's own tools.</summary>
        internal static void Publish()
        {
            var stream = new ObjectChangeEventStream();
            changesPublished?.Invoke(ref stream);
        }
    }

    public partial class Undo
    {
        public delegate void UndoRedoEventCallback(in UndoRedoInfo undo);

        public static UndoRedoEventCallback undoRedoEvent;

        internal static int Count => Steps.Count;

        /// <summary>Unity keeps the pose in the world, and this the local one. A caller must rely on neither.</summary>
        public static void SetTransformParent(Transform transform, Transform newParent, string name)
        {
            var before = transform.parent;
            transform.SetParent(newParent, false);
            Steps.Push((group, () => transform.SetParent(before, false)));
        }

        /// <summary>What comes back is a new object, with only what a file would hold.</summary>
        static void DestroyTree(GameObject target)
        {
            var (parent, stored) = (target.transform.parent, PrefabUtility.Store(target));
            target.Kill();
            Steps.Push((group, () => Duplicate.Of(stored).transform.SetParent(parent, false)));
        }
    }
}

namespace UnityEditor.Build
{
    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}
