using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>As in Unity, an edit reaches the objects only when it is applied.</summary>
    public partial class SerializedObject
    {
        internal readonly Object[] Targets;
        internal readonly List<(FieldInfo[] Path, object Value)> Edits = new();

        public SerializedObject(Object[] objs) => Targets = objs;

        public void Update() => Edits.Clear();

        public SerializedProperty GetIterator() => new SerializedProperty(this, -1);

        public SerializedProperty FindProperty(string propertyPath)
        {
            for (var property = GetIterator(); property.NextVisible(true);)
                if (property.propertyPath == propertyPath) return property;
            return FindItem(propertyPath);
        }

        public bool ApplyModifiedProperties()
        {
            if (Edits.Count == 0) return false;
            foreach (var target in Targets)
            {
                // The stand-in undoes nothing in an importer.
                if (target is Component) Undo.RecordObject(target, "Modified Property");
                foreach (var (path, value) in Edits)
                {
                    var owner = Read(target, path.SkipLast(1));
                    path.Last().SetValue(owner, value);
                    (owner as ISerializationCallbackReceiver)?.OnAfterDeserialize();
                }
                PrefabUtility.RecordPrefabInstancePropertyModifications(target);
                (target as MonoBehaviour)?.Validate();
            }
            Edits.Clear();
            return true;
        }

        internal static object Read(object target, IEnumerable<FieldInfo> path) =>
            path.Aggregate(target, (owner, field) => field.GetValue(owner));

        /// <summary>A base class's fields come first, and each field before those inside it.</summary>
        internal static IEnumerable<FieldInfo[]> Paths(Type type) =>
            type == null || type.Assembly == typeof(Object).Assembly || type.Namespace?.StartsWith("System") == true
                ? Enumerable.Empty<FieldInfo[]>()
                : Paths(type.BaseType).Concat(
                    from field in type.GetFields(Duplicate.Declared)
                    where Duplicate.IsSerialized(field) && !field.IsDefined(typeof(HideInInspector))
                    let inside = field.FieldType.IsValueType || field.FieldType.IsSubclassOf(typeof(Object))
                        ? Enumerable.Empty<FieldInfo[]>()
                        : Paths(field.FieldType)
                    from path in inside.Prepend(new FieldInfo[0])
                    select path.Prepend(field).ToArray());
    }

    public partial class SerializedProperty
    {
        /// <summary>The first has no fields: it is the script.</summary>
        readonly FieldInfo[][] all;

        int index;

        internal SerializedProperty(SerializedObject owner, int index) => (serializedObject, this.index, all) =
            (owner, index, SerializedObject.Paths(owner.Targets[0].GetType()).Prepend(new FieldInfo[0]).ToArray());

        public SerializedObject serializedObject { get; }
        public string propertyPath => ItemPath ?? (index == 0 ? "m_Script" : string.Join(".", Path.Select(field => field.Name)));

        public bool hasMultipleDifferentValues =>
            serializedObject.Targets.Select(target => SerializedObject.Read(target, Path)).Distinct().Count() > 1;

        public bool boolValue => (bool)SerializedObject.Read(serializedObject.Targets[0], Path);

        public Object objectReferenceValue
        {
            get => (Object)SerializedObject.Read(serializedObject.Targets[0], Path);
            set => serializedObject.Edits.Add((Path, value));
        }

        internal FieldInfo[] Path => all[index];

        public bool NextVisible(bool enterChildren)
        {
            if (index < 0 && !enterChildren) throw new InvalidOperationException("The first step must enter.");
            var depth = index < 0 ? 1 : Math.Max(Path.Length, 1);
            do index++;
            while (!enterChildren && index < all.Length && Path.Length > depth);
            return index < all.Length;
        }
    }
}
