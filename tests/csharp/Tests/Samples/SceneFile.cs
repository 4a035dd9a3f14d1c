using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

/// <summary>
/// Opens a .unity file in the stand-in. Unity passes over a script or a field that it cannot find;
/// this throws.
/// </summary>
sealed class SceneFile
{
    static readonly Dictionary<string, string> ClassIds = new Dictionary<string, string>
    {
        ["GameObject"] = "1", ["Transform"] = "4", ["Camera"] = "20", ["MeshRenderer"] = "23",
        ["MeshFilter"] = "33", ["MeshCollider"] = "64", ["BoxCollider"] = "65",
        ["RenderSettings"] = "104", ["Light"] = "108", ["MonoBehaviour"] = "114",
    };

    readonly Dictionary<string, (string Kind, Yaml Body)> records = new Dictionary<string, (string, Yaml)>();
    readonly Dictionary<string, Object> made = new Dictionary<string, Object>();
    readonly Dictionary<string, string> assets;

    /// <summary>The scene's GUIDs may name the package's runtime files, and those in <paramref name="folder"/>.</summary>
    public SceneFile(string text, string folder)
    {
        assets = new[] { "unity-package/Runtime", folder }
            .SelectMany(root => Directory.GetFiles(root, "*.meta", SearchOption.AllDirectories))
            .ToDictionary(meta => Regex.Match(File.ReadAllText(meta), @"guid: (\w+)").Groups[1].Value, meta => meta[..^5]);
        var documents = text.Split("--- !u!");
        Require(documents[0] == "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "The header is not Unity's");
        foreach (var lines in documents.Skip(1).Select(document => document.TrimEnd().Split('\n')))
        {
            var (ids, record) = (lines[0].Split(" &"), Yaml.Parse(lines.Skip(1)).Fields.Single());
            Require(ClassIds[record.Key] == ids[0], $"{ids[0]} is not the class of a {record.Key}");
            records.Add(ids[1], (record.Key, record.Value));
        }
    }

    public List<GameObject> Objects { get; } = new List<GameObject>();

    /// <summary>The one record of a kind, such as the Camera.</summary>
    public Yaml Single(string kind) => records.Values.Single(record => record.Kind == kind).Body;

    /// <summary>Makes the objects, and gives each engine object that it made to <paramref name="keep"/>.</summary>
    public void Open(Action<Object> keep)
    {
        foreach (var (id, (_, body)) in records.Where(record => record.Value.Kind == "GameObject"))
        {
            var owner = new GameObject(body["m_Name"].Text) { tag = body["m_TagString"].Text };
            keep(owner);
            Objects.Add(owner);
            made[id] = owner;
            foreach (var item in body["m_Component"].Items) Attach(owner, id, item["component"]["fileID"].Text);
        }
        foreach (var (id, (_, body)) in records.Where(record => record.Value.Kind == "Transform"))
        {
            foreach (var child in body["m_Children"].Items.Select(item => item["fileID"].Text))
            {
                Require(records[child].Body["m_Father"]["fileID"].Text == id, $"{child} is no child of {id}");
                ((Transform)made[child]).SetParent((Transform)made[id], false);
            }
        }
        var scripts = made.Where(pair => pair.Value is MonoBehaviour).ToArray();
        foreach (var (id, script) in scripts)
            Fill(script, records[id].Body.Fields.Where(field => !field.Key.StartsWith("m_")), keep);
        foreach (var (_, script) in scripts) ((MonoBehaviour)script).Load();
    }

    void Attach(GameObject owner, string ownerId, string id)
    {
        var (kind, body) = records[id];
        Require(body["m_GameObject"]["fileID"].Text == ownerId, $"{id} is not on {owner.name}");
        if (kind == "Transform")
        {
            owner.transform.localPosition = (Vector3)Value(typeof(Vector3), body["m_LocalPosition"], null);
            owner.transform.localRotation = (Quaternion)Value(typeof(Quaternion), body["m_LocalRotation"], null);
            made[id] = owner.transform;
        }
        else if (kind != "Light")
        {
            var type = kind == "MonoBehaviour" ? Script(body["m_Script"]) : typeof(Object).Assembly.GetType($"UnityEngine.{kind}");
            foreach (var needed in type.GetCustomAttributes<RequireComponent>().SelectMany(it => it.Types))
                Require(owner.Components.Any(needed.IsInstanceOfType), $"{owner.name} has no {needed.Name}");
            made[id] = owner.Attach(type);
            if (made[id] is BoxCollider box)
                (box.center, box.size) = ((Vector3)Value(typeof(Vector3), body["m_Center"], null), (Vector3)Value(typeof(Vector3), body["m_Size"], null));
        }
    }

    /// <summary>The class that is named after the script's file, in the nearest .asmdef's assembly.</summary>
    Type Script(Yaml reference)
    {
        var file = new FileInfo(Asset(reference, "11500000"));
        var folder = file.Directory;
        while (folder.GetFiles("*.asmdef").Length == 0) folder = folder.Parent;
        var name = Path.ChangeExtension(folder.GetFiles("*.asmdef").Single().Name, "dll");
        return Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, name)).GetTypes()
            .Single(type => type.IsSubclassOf(typeof(MonoBehaviour)) && $"{type.Name}.cs" == file.Name);
    }

    string Asset(Yaml reference, string fileId)
    {
        Require(reference["fileID"].Text == fileId, $"The asset's fileID must be {fileId}");
        Require(assets.TryGetValue(reference["guid"].Text, out var path), $"No file has the GUID {reference["guid"].Text}");
        return path;
    }

    object Fill(object target, IEnumerable<KeyValuePair<string, Yaml>> values, Action<Object> keep)
    {
        foreach (var (name, value) in values)
        {
            var field = target.GetType().GetField(name, Duplicate.Declared & ~BindingFlags.DeclaredOnly);
            Require(field != null && Duplicate.IsSerialized(field), $"{target.GetType().Name} saves no field {name}");
            field.SetValue(target, Value(field.FieldType, value, keep));
        }
        return target;
    }

    object Value(Type type, Yaml yaml, Action<Object> keep)
    {
        int Whole(string key) => int.Parse(yaml[key].Text);
        if (type == typeof(bool)) return yaml.Text == "1";
        if (type.IsEnum) return Enum.ToObject(type, int.Parse(yaml.Text));
        if (type.IsPrimitive || type == typeof(string)) return Convert.ChangeType(yaml.Text, type, CultureInfo.InvariantCulture);
        if (type == typeof(LayerMask)) return (LayerMask)Whole("m_Bits");
        if (type == typeof(Vector3Int)) return new Vector3Int(Whole("x"), Whole("y"), Whole("z"));
        // Unity writes an int[] as its bytes, in hexadecimal.
        if (type == typeof(int[]))
            return Regex.Matches(yaml.Text, "(..)(..)(..)(..)").Select(it => Convert.ToInt32(it.Result("$4$3$2$1"), 16)).ToArray();
        if (type == typeof(TextAsset))
        {
            var asset = new TextAsset(File.ReadAllBytes(Asset(yaml, "4900000")));
            keep(asset);
            return asset;
        }
        return type.IsSubclassOf(typeof(Object)) ? made[yaml["fileID"].Text] : Fill(Activator.CreateInstance(type), yaml.Fields, keep);
    }

    static void Require(bool holds, string fault)
    {
        if (!holds) throw new InvalidDataException(fault);
    }
}
