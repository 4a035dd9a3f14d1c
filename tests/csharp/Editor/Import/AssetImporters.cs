using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) => Imports.ImporterOf(path);
    }

    public class AssetPostprocessor { }
}

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts, int importQueueOffset)
            : this(version, exts, null, importQueueOffset) { }

        public ScriptedImporterAttribute(int version, string[] exts, string[] overrideExts, int importQueueOffset) =>
            (fileExtensions, overrideFileExtensions) = (exts, overrideExts);

        public string[] fileExtensions { get; }
        public string[] overrideFileExtensions { get; }
    }

    public abstract class ScriptedImporter : AssetImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public abstract class AssetImporterEditor : Editor
    {
        protected void ApplyRevertGUI()
        {
            if (serializedObject.Edits.Count > 0) throw new UnityException("The edits must be applied first.");
            Gui.Control("Apply", out _);
        }
    }

    public class ScriptedImporterEditor : AssetImporterEditor { }

    /// <summary>Where Unity would warn, or lose something in silence, this throws.</summary>
    public class AssetImportContext
    {
        internal readonly Dictionary<string, Object> Objects = new Dictionary<string, Object>();
        internal readonly List<string> Errors = new(), Warnings = new(), Sources = new(), Artifacts = new(), Customs = new();

        /// <summary>The paths below the main object, from which Unity makes its children's ids.</summary>
        internal readonly List<string> Places = new List<string>();

        internal AssetImportContext(string path) => assetPath = path;

        public string assetPath { get; }

        internal Object Main { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj)
        {
            Require(!string.IsNullOrEmpty(identifier) && obj != null, "An id and an object are needed.");
            Require(!Objects.ContainsValue(obj), $"{identifier} was added already.");
            Require((obj.hideFlags & HideFlags.DontSave) == 0, $"{identifier} is marked DontSave.");
            Require(Objects.TryAdd(identifier, obj), $"Identifier uniqueness violation: {identifier}.");
        }

        public void SetMainObject(Object obj)
        {
            Require(Main is null && Objects.ContainsValue(obj), "The main object must be added first, and set once.");
            Main = obj;
        }

        public void DependsOnSourceAsset(string path) => Sources.Add(InProject(path));
        public void DependsOnArtifact(string path) => Artifacts.Add(InProject(path));
        public void DependsOnCustomDependency(string dependency) => Customs.Add(dependency);
        public void LogImportError(string msg, Object obj = null) => Errors.Add(msg);
        public void LogImportWarning(string msg, Object obj = null) => Warnings.Add(msg);

        /// <summary>Checks that the result holds just what the import has made.</summary>
        internal void Close(IEnumerable<Object> made)
        {
            Require(Main is GameObject root && root.transform.parent == null, "The main object must be a root.");
            var kept = new HashSet<Object>(Objects.Values);
            void Walk(GameObject node, string place)
            {
                kept.Add(node);
                kept.UnionWith(node.Components);
                var children = node.transform.Children.Select(child => child.gameObject).ToArray();
                var isDistinct = children.Select(child => child.name).Distinct().Count() == children.Length;
                Require(isDistinct, $"Identifier uniqueness violation below {place}.");
                foreach (var child in children)
                {
                    Places.Add($"{place}/{child.name}");
                    Walk(child, Places.Last());
                }
            }
            Walk((GameObject)Main, "");
            Require(kept.All(it => it != null), "An added object was destroyed.");
            Require(kept.IsSubsetOf(made), "An added object belongs to something else.");
            foreach (var leak in made.Except(kept)) Require(false, $"The import leaked a {leak.GetType().Name}: {leak.name}.");
        }

        string InProject(string path)
        {
            var isGood = (path.StartsWith("Assets/") || path.StartsWith("Packages/")) && !path.Contains('\\') && !path.Contains("/../");
            Require(isGood && path != assetPath, $"{path} is not another asset's path.");
            return path;
        }

        static void Require(bool holds, string complaint)
        {
            if (!holds) throw new UnityException(complaint);
        }
    }
}
