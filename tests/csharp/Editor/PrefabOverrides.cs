using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed class PropertyModification
    {
        public Object target;
        public string propertyPath;
        public string value;
        public Object objectReference;
    }

    /// <summary>
    /// Prefabs of one object, with overrides of meshes and materials. As in Unity, what a script
    /// assigns becomes an override, and stays one even if the prefab's value is assigned again.
    /// </summary>
    public sealed partial class PrefabUtility
    {
        static readonly Dictionary<GameObject, GameObject> Sources = new();
        static readonly Dictionary<GameObject, List<PropertyModification>> Overrides = new();

        public static GameObject GetOutermostPrefabInstanceRoot(Object componentOrGameObject)
        {
            var root = (componentOrGameObject as Component)?.gameObject ?? (GameObject)componentOrGameObject;
            return Sources.ContainsKey(root) ? root : null;
        }

        public static TObject GetCorrespondingObjectFromSource<TObject>(TObject componentOrGameObject)
            where TObject : Object
        {
            var root = GetOutermostPrefabInstanceRoot(componentOrGameObject ?? throw new ArgumentNullException());
            if (root == null) return null;
            var type = componentOrGameObject.GetType();
            return Sources[root] as TObject ?? Sources[root].Components.FirstOrDefault(type.IsInstanceOfType) as TObject;
        }

        public static PropertyModification[] GetPropertyModifications(Object targetPrefab) =>
            Overrides.TryGetValue((GameObject)targetPrefab, out var held) ? held.ToArray() : null;

        /// <summary>A property that loses its override takes the prefab's value.</summary>
        public static void SetPropertyModifications(Object targetPrefab, PropertyModification[] modifications)
        {
            var root = (GameObject)targetPrefab;
            var dropped = Overrides[root].Except(modifications).Select(it => it.target).ToList();
            Overrides[root] = modifications.ToList();
            foreach (var source in dropped.Except(modifications.Select(it => it.target)).Cast<Component>())
                root.Components.First(source.GetType().IsInstanceOfType).CopyFrom(source);
        }

        /// <summary>Makes a prefab asset, whose scripts never run. It is no part of the scene.</summary>
        internal static GameObject Store(GameObject original)
        {
            var asset = Session.Serialize(original);
            Engine.Objects.RemoveAll(it => ((it as Component)?.Owner ?? it as GameObject)?.transform.IsChildOf(asset.transform) == true);
            return asset;
        }

        internal static GameObject Place(GameObject asset)
        {
            var instance = Duplicate.Of(asset);
            (Sources[instance], Overrides[instance]) = (asset, new List<PropertyModification>());
            return instance;
        }

        internal static void RecordOverrides()
        {
            foreach (var (root, held) in Overrides.Where(it => it.Key != null))
                foreach (var component in root.Components)
                    if (GetCorrespondingObjectFromSource(component) is Component source) Record(component, source, held);
        }

        static void Record(Component component, Component source, List<PropertyModification> held)
        {
            var inherited = Session.Properties(source).ToDictionary(it => it.Path, it => it.Value);
            foreach (var (path, value) in Session.Properties(component))
            {
                var wasHeld = held.RemoveAll(it => it.target == source && it.propertyPath == path) > 0;
                if (!wasHeld && inherited.TryGetValue(path, out var same) && Equals(same, value)) continue;
                held.Add(new PropertyModification
                {
                    target = source,
                    propertyPath = path,
                    value = (value as int?)?.ToString(),
                    objectReference = value as Object,
                });
            }
        }
    }
}
