using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();

        public GameObject() : this("New Game Object") { }

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public string tag { get; set; } = "Untagged";
        public bool activeSelf { get; private set; } = true;

        public bool activeInHierarchy =>
            activeSelf && (transform?.parent == null || transform.parent.gameObject.activeInHierarchy);

        public void SetActive(bool value)
        {
            using var call = Use();
            activeSelf = value;
            foreach (var script in GetComponentsInChildren<MonoBehaviour>(true)) script.Refresh();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            using var call = Use();
            var required = componentType.GetCustomAttributes<RequireComponent>();
            foreach (var type in required.SelectMany(attribute => attribute.Types))
                if (!Components.Any(type.IsInstanceOfType)) AddComponent(type);
            var component = Attach(componentType);
            if (component is MeshCollider shape && TryGetComponent(out MeshFilter filter))
                shape.sharedMesh = filter.sharedMesh;
            (component as MonoBehaviour)?.Load();
            return component;
        }

        public T GetComponent<T>() => TryGetComponent(out T component) ? component : default;

        public bool TryGetComponent<T>(out T component)
        {
            using var call = Use();
            component = Components.OfType<T>().FirstOrDefault();
            return component != null;
        }

        public T GetComponentInParent<T>(bool includeInactive) =>
            (includeInactive || activeInHierarchy) && TryGetComponent(out T component) ? component
            : transform.parent != null ? transform.parent.GetComponentInParent<T>(includeInactive)
            : default;

        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            using var call = Use();
            if (!includeInactive && !activeInHierarchy) return new T[0];
            var below = transform.Children.SelectMany(
                child => child.gameObject.GetComponentsInChildren<T>(includeInactive));
            return Components.OfType<T>().Concat(below).ToArray();
        }

        internal Component Attach(Type type)
        {
            var component = (Component)Activator.CreateInstance(type, nonPublic: true);
            component.Owner = this;
            Components.Add(component);
            return component;
        }

        internal override void Dying()
        {
            foreach (var child in transform.Children.ToList()) child.gameObject.Kill();
            // Unity promises no order here, so scripts meet the worst: the others are gone already.
            var inOrder = Components.OrderBy(it => it is Transform ? 2 : it is MonoBehaviour ? 1 : 0);
            foreach (var component in inOrder.ToList()) component.Kill();
        }
    }
}
