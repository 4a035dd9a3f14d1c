using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

/// <summary>Prints one listing of tests/frozen, "api" or "serialized", for the assemblies named after it.</summary>
static class Program
{
    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var types = arguments.Skip(1).Select(Assembly.Load).SelectMany(assembly => assembly.GetTypes()).ToArray();
        var facts = arguments[0] == "api" ? PublicApi.Of(types) : SerializedFields.Of(types);
        foreach (var fact in facts) Console.WriteLine(fact);
    }
}
