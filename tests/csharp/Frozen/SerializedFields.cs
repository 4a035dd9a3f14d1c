using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine.Serialization;
using Object = UnityEngine.Object;

/// <summary>
/// What users' scenes, assets and import settings hold: each field by its path, as Unity stores it, with its
/// default, which is what a file that lacks the field gets. A field is listed under its former names too.
/// </summary>
static class SerializedFields
{
    public static IEnumerable<string> Of(IEnumerable<Type> types) =>
        from type in types.Where(IsRoot)
        let fields = Fields(type.Name, New(type), usual: null).ToArray()
        where fields.Length > 0
        from fact in fields.Concat(Traits(type))
        select fact;

    /// <summary>Users can put a public serializable type in their own scripts. The Editor's windows hold no work.</summary>
    static bool IsRoot(Type type) => !type.IsAbstract && (type.IsSubclassOf(typeof(Object))
        ? !typeof(UnityEditor.Editor).IsAssignableFrom(type) && !typeof(UnityEditor.EditorWindow).IsAssignableFrom(type)
        : IsShared(type));

    static bool IsShared(Type type) => type.IsPublic && IsRecord(type) && !typeof(Exception).IsAssignableFrom(type) && !typeof(Delegate).IsAssignableFrom(type);

    static bool IsRecord(Type type) => type.IsSerializable && !type.IsEnum && !type.IsArray && type.Namespace?.StartsWith("Meshkiln") == true;

    static object New(Type type) => Activator.CreateInstance(type, nonPublic: true);

    static IEnumerable<string> Traits(Type type)
    {
        if (type.IsSubclassOf(typeof(Object))) yield return $"{type.Name} is a script";
        var importer = type.GetCustomAttribute<UnityEditor.AssetImporters.ScriptedImporterAttribute>();
        foreach (var endings in new[] { importer?.fileExtensions, importer?.overrideFileExtensions })
            foreach (var ending in endings ?? Array.Empty<string>())
                yield return $"{type.Name} imports .{ending}";
    }

    /// <summary>With a <paramref name="usual"/> value, whose type has facts of its own, only what differs from it.</summary>
    static IEnumerable<string> Fields(string path, object owner, object usual)
    {
        for (var type = owner.GetType(); type.Namespace.StartsWith("Meshkiln"); type = type.BaseType)
        {
            foreach (var field in type.GetFields(Spelling.OwnFields).Where(Duplicate.IsSerialized))
            {
                foreach (var name in field.GetCustomAttributes<FormerlySerializedAsAttribute>().Select(it => it.oldName).Append(field.Name))
                {
                    var facts = Facts($"{path}.{name}", field.FieldType, field.GetValue(owner));
                    if (usual != null) facts = facts.Except(Facts($"{path}.{name}", field.FieldType, field.GetValue(usual)));
                    foreach (var fact in facts) yield return fact;
                }
            }
        }
    }

    static IEnumerable<string> Facts(string path, Type type, object value)
    {
        if (Duplicate.ItemOf(type) is Type item) return List(path, item, ((IList)value ?? new object[0]).Cast<object>().ToArray());
        if (IsRecord(type))
        {
            return IsShared(type) ? Fields(path, value ?? New(type), New(type)).Prepend($"{path}: {type.Name}")
                : Fields(path, value ?? New(type), usual: null);
        }
        if (type.IsEnum)
        {
            var choices = Enum.GetNames(type).Select(name => $"{path}: {Spelling.Value(Enum.Parse(type, name))} means {name}");
            return choices.Prepend($"{path}: enum = {Spelling.Value(value)}");
        }
        var isPlain = type.IsValueType || type == typeof(string);
        return new[] { $"{path}: {Spelling.Of(type)}{(isPlain ? $" = {Spelling.Value(value ?? "")}" : "")}" };
    }

    /// <summary>An array and a List are stored alike.</summary>
    static IEnumerable<string> List(string path, Type item, object[] items)
    {
        var blank = item.IsValueType ? New(item) : null;
        var content = IsRecord(item) ? items.SelectMany((it, index) => Fields($"{path}[{index}]", it, New(item)))
            : items.Take(1).Select(_ => $"{path} = {string.Join(" ", items.Select(Spelling.Value))}");
        return Facts($"{path}[]", item, blank).Append($"{path}: list of {items.Length}").Concat(content);
    }
}
