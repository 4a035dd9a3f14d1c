using System;
using System.Linq;
using System.Reflection;

/// <summary>Types and values as text that no runtime or machine changes.</summary>
static class Spelling
{
    public const BindingFlags OwnFields = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    /// <summary>A type in use. Its namespace stands only where it is declared.</summary>
    public static string Of(Type type) =>
        type.IsByRef ? Of(type.GetElementType())
        : type.IsPointer ? $"{Of(type.GetElementType())}*"
        : type.IsArray ? $"{Of(type.GetElementType())}[{new string(',', type.GetArrayRank() - 1)}]"
        : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Of))}>"
        : type.IsNested && !type.IsGenericParameter ? $"{Of(type.DeclaringType)}.{type.Name}"
        : type.Name;

    /// <summary>A struct of the engine's is its numbers, in their order.</summary>
    public static string Value(object value) => value switch
    {
        null => "null",
        string text => $"\"{text.Replace("\n", "\\n")}\"",
        Enum choice => choice.ToString("D"),
        _ when value.GetType().IsPrimitive => value.ToString(),
        _ => $"({string.Join(", ", value.GetType().GetFields(OwnFields).OrderBy(it => it.MetadataToken).Select(it => Value(it.GetValue(value))))})",
    };

    /// <summary>By name, since the compiler embeds its own copies of some attributes.</summary>
    public static bool Has(this ICustomAttributeProvider target, string attribute) =>
        target.GetCustomAttributes(false).Any(it => it.GetType().Name == $"{attribute}Attribute");
}
