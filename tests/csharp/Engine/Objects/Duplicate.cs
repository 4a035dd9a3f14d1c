using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>Copies an object as Unity's serializer would, and drops what that drops.</summary>
    static class Duplicate
    {
        public const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public
            | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static GameObject Of(GameObject original)
        {
            var copy = Tree(original);
            foreach (var script in copy.GetComponentsInChildren<MonoBehaviour>(true)) script.Load();
            return copy;
        }

        public static void Fields(object from, object to)
        {
            (from as ISerializationCallbackReceiver)?.OnBeforeSerialize();
            for (var type = from.GetType(); type != null; type = type.BaseType)
                foreach (var field in type.GetFields(Declared).Where(IsSerialized))
                    field.SetValue(to, Value(field.FieldType, field.GetValue(from)));
            (to as ISerializationCallbackReceiver)?.OnAfterDeserialize();
        }

        public static bool IsSerialized(FieldInfo field) =>
            (field.IsPublic || field.IsDefined(typeof(SerializeField)))
            && !field.IsNotSerialized && !field.IsInitOnly && CanHold(field.FieldType);

        /// <summary>A copy whose scripts do not run, as in an asset.</summary>
        public static GameObject Tree(GameObject original)
        {
            var copy = new GameObject(original.name) { layer = original.layer, tag = original.tag, StaticFlags = original.StaticFlags };
            foreach (var component in original.Components)
                (component is Transform ? copy.transform : copy.Attach(component.GetType()))
                    .CopyFrom(component);
            foreach (var child in original.transform.Children)
                Tree(child.gameObject).transform.SetParent(copy.transform, false);
            return copy;
        }

        static bool CanHold(Type type)
        {
            if (ItemOf(type) is Type item) return ItemOf(item) == null && CanHold(item);
            return type.IsPrimitive || type.IsEnum || type == typeof(string)
                || type.Assembly == typeof(Object).Assembly || type.IsSubclassOf(typeof(Object))
                || (type.IsSerializable && !type.IsArray && !type.Namespace.StartsWith("System"));
        }

        public static Type ItemOf(Type type) =>
            type.IsSZArray ? type.GetElementType()
            : type.Name == "List`1" ? type.GenericTypeArguments[0]
            : null;

        /// <summary>Only a reference to an engine object can stay null.</summary>
        static object Value(Type type, object value)
        {
            if (type == typeof(string)) return value ?? "";
            if (type.IsValueType || typeof(Object).IsAssignableFrom(type)) return value;
            if (ItemOf(type) is Type item)
            {
                var items = (IList)value ?? new object[0];
                var array = Array.CreateInstance(item, items.Count);
                for (var i = 0; i < items.Count; i++) array.SetValue(Value(item, items[i]), i);
                return type.IsArray ? array : Activator.CreateInstance(type, array);
            }
            var copy = Activator.CreateInstance(type);
            if (value != null) Fields(value, copy);
            return copy;
        }
    }
}
