using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public partial class Undo
    {
        static readonly Stack<(int Group, Action Revert)> Steps = new();
        static int group;

        /// <summary>Changed in this event, and not yet recorded as a prefab instance's override.</summary>
        internal static readonly HashSet<Object> Unrecorded = new HashSet<Object>();

        static Undo() => Engine.Resetting += () =>
        {
            Steps.Clear();
            Unrecorded.Clear();
        };

        public static void IncrementCurrentGroup() => group++;
        public static void SetCurrentGroupName(string name) { }

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) =>
            Steps.Push((group, objectToUndo.Kill));

        public static void RecordObject(Object objectToUndo, string name)
        {
            var (component, before) = ((Component)objectToUndo, Snapshot((Component)objectToUndo));
            Unrecorded.Add(component);
            Steps.Push((group, () =>
            {
                component.CopyFrom(before);
                (component as MonoBehaviour)?.Validate();
            }));
        }

        public static void DestroyObjectImmediate(Object objectToUndo)
        {
            if (objectToUndo is GameObject tree)
            {
                DestroyTree(tree);
                return;
            }
            var (owner, before) = (((Component)objectToUndo).gameObject, Snapshot((Component)objectToUndo));
            objectToUndo.Kill();
            Steps.Push((group, () =>
            {
                var restored = owner.Attach(before.GetType());
                restored.CopyFrom(before);
                (restored as MonoBehaviour)?.Load();
            }));
        }

        public static void PerformUndo()
        {
            var last = Steps.Peek().Group;
            while (Steps.Count > 0 && Steps.Peek().Group == last) Steps.Pop().Revert();
            undoRedoEvent?.Invoke(default(UndoRedoInfo));
        }

        /// <summary>Ends an event. Any object may be a prefab's instance, which would lose the change.</summary>
        internal static void Flush()
        {
            if (Unrecorded.Any()) throw new UnityException("A change was not recorded as a prefab override.");
        }

        static Component Snapshot(Component component)
        {
            var copy = (Component)Activator.CreateInstance(component.GetType(), nonPublic: true);
            Engine.Objects.Remove(copy);
            copy.Owner = component.Owner;
            copy.CopyFrom(component);
            return copy;
        }
    }

    public sealed partial class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) =>
            Undo.Unrecorded.Remove(targetObject);
    }

    public static class ObjectFactory
    {
        /// <summary>What the Scene view looks at.</summary>
        internal static readonly Vector3 ViewPivot = new Vector3(7, 0, -3);

        public static GameObject CreateGameObject(string name, params Type[] types)
        {
            var created = new GameObject(name);
            Undo.RegisterCreatedObjectUndo(created, name);
            created.SetActive(false);
            foreach (var type in types) created.AddComponent(type);
            created.SetActive(true);
            return created;
        }

        public static void PlaceGameObject(GameObject go, GameObject parent = null)
        {
            if (parent != null) go.transform.SetParent(parent.transform, false);
            else go.transform.localPosition = ViewPivot;
        }
    }

    public sealed partial class GameObjectUtility
    {
        public static void EnsureUniqueNameForSibling(GameObject self)
        {
            var taken = Engine.Objects.OfType<GameObject>()
                .Where(it => it != self && it.transform.parent == self.transform.parent).Select(it => it.name).ToArray();
            for (var (stem, number) = (self.name, 1); taken.Contains(self.name); number++) self.name = $"{stem} ({number})";
        }
    }
}
