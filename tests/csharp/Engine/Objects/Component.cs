using System.Collections.Generic;

namespace UnityEngine
{
    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject
        {
            get { using (Use()) return Owner; }
        }

        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result)
        {
            using var call = Use();
            result.Clear();
            result.AddRange(gameObject.GetComponentsInChildren<T>(includeInactive));
        }

        /// <summary>Takes over the state that Unity would serialize.</summary>
        internal virtual void CopyFrom(Component original) { }

        internal override void Dying() => Owner.Components.Remove(this);
    }
}
