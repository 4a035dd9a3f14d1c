using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

/// <summary>What users' code may rely on. A change that breaks no such code takes no fact away.</summary>
static class PublicApi
{
    const BindingFlags Own = Spelling.OwnFields | BindingFlags.Static;

    public static IEnumerable<string> Of(IEnumerable<Type> types) =>
        from type in types.Where(IsReachable)
        from fact in Traits(type).Concat(type.GetMembers(Own).SelectMany(Facts))
        select $"{type.Namespace}.{Spelling.Of(type)}: {fact}";

    static bool IsReachable(Type type) =>
        !type.Has("CompilerGenerated")
        && (type.IsPublic || ((type.IsNestedPublic || type.IsNestedFamily || type.IsNestedFamORAssem) && IsReachable(type.DeclaringType)));

    static bool IsReachable(MethodBase method) => method.IsPublic || method.IsFamily || method.IsFamilyOrAssembly;

    static IEnumerable<string> Traits(Type type)
    {
        yield return type.IsEnum ? $"is an enum of {Enum.GetUnderlyingType(type).Name}"
            : type.IsInterface ? "is an interface"
            : type.IsValueType ? $"is a {(type.IsByRefLike ? "ref " : "")}struct"
            : typeof(Delegate).IsAssignableFrom(type) ? "is a delegate"
            : type.IsAbstract && type.IsSealed ? "is a static class"
            : "is a class";
        if (type.IsEnum || typeof(Delegate).IsAssignableFrom(type)) yield break;

        if (type.IsValueType && IsUnmanaged(type)) yield return "is unmanaged";
        if (type.IsSerializable && !typeof(Exception).IsAssignableFrom(type)) yield return "is serializable";
        if (type.IsGenericType) yield return $"takes{Constraints(type.GetGenericArguments())}";
        for (var parent = type.BaseType; type.IsClass && parent != typeof(object); parent = parent.BaseType)
            yield return $"extends {Spelling.Of(parent)}";
        foreach (var face in type.GetInterfaces().Except(type.BaseType?.GetInterfaces() ?? Type.EmptyTypes).Where(it => it.IsVisible))
            yield return $"implements {Spelling.Of(face)}";

        // All in one fact, so that one more takes it away.
        var isOpen = type.IsInterface || (!type.IsSealed && type.GetConstructors(Own).Any(IsReachable));
        if (isOpen) yield return $"can be derived from, by implementing {{{string.Join("; ", Duties(type).OrderBy(it => it, StringComparer.Ordinal))}}}";
    }

    static IEnumerable<string> Duties(Type type) =>
        from owner in type.IsInterface ? type.GetInterfaces().Append(type) : new[] { type }
        from method in owner.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
        where method.IsAbstract
        select Signature(method);

    static bool IsUnmanaged(Type type) =>
        type.IsPrimitive || type.IsPointer || (type.IsValueType && type.GetFields(Spelling.OwnFields).All(it => IsUnmanaged(it.FieldType)));

    /// <summary>Properties and events are their accessors, so that one may gain a setter.</summary>
    static IEnumerable<string> Facts(MemberInfo member)
    {
        if (member is FieldInfo field && (field.IsPublic || field.IsFamily || field.IsFamilyOrAssembly) && !field.IsSpecialName)
        {
            // C's padding becomes fields one day, and its version counts up.
            if (!field.Name.StartsWith("reserved") && field.Name != "MK_ABI_VERSION") yield return Field(field);
        }
        if (member is not MethodBase method || !IsReachable(method)) yield break;
        if (typeof(Delegate).IsAssignableFrom(method.DeclaringType) && method.Name != "Invoke") yield break;
        var isOverridable = method.IsVirtual && !method.IsFinal && !method.DeclaringType.IsSealed;
        yield return $"{(method.IsPublic ? "" : "protected ")}{(method.IsStatic ? "static " : "")}{Signature(method)}";
        if (isOverridable) yield return $"can override {Signature(method)}";
    }

    static string Field(FieldInfo field)
    {
        var buffer = field.GetCustomAttribute<FixedBufferAttribute>();
        var type = buffer == null ? Spelling.Of(field.FieldType) : $"{buffer.ElementType.Name}[{buffer.Length}]";
        return field.IsLiteral ? $"const {type} {field.Name} = {Spelling.Value(field.GetRawConstantValue())}"
            : $"{(field.IsPublic ? "" : "protected ")}{(field.IsStatic ? "static " : "")}{(field.IsInitOnly ? "readonly " : "")}{type} {field.Name}";
    }

    static string Signature(MethodBase method)
    {
        var parameters = $"({(method.Has("Extension") ? "this " : "")}{string.Join(", ", method.GetParameters().Select(Parameter))})";
        if (method is not MethodInfo function) return $"new{parameters}";
        var generics = function.GetGenericArguments();
        var arguments = generics.Length == 0 ? "" : $"<{string.Join(", ", generics.Select(Spelling.Of))}>";
        var result = $"{(function.ReturnType.IsByRef ? "ref " : "")}{Spelling.Of(function.ReturnType)}";
        return $"{result} {function.Name}{arguments}{parameters}{Constraints(generics)}";
    }

    static string Parameter(ParameterInfo parameter)
    {
        var type = parameter.ParameterType;
        var passing = parameter.Has("ParamArray") ? "params " : !type.IsByRef ? "" : parameter.IsOut ? "out " : parameter.IsIn ? "in " : "ref ";
        var value = parameter.IsOptional ? $" = {(parameter.RawDefaultValue is { } given ? Spelling.Value(given) : "default")}" : "";
        return $"{passing}{Spelling.Of(type)} {parameter.Name}{value}";
    }

    static string Constraints(Type[] generics) => string.Concat(
        from generic in generics
        let kinds = generic.Has("IsUnmanaged") ? "unmanaged" : generic.GenericParameterAttributes.ToString()
        let bounds = generic.GetGenericParameterConstraints().Where(it => it != typeof(ValueType)).Select(Spelling.Of)
        select $" where {generic.Name} : {string.Join(", ", bounds.Prepend(kinds))}");
}
