using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>A project on disk. A file is imported again only if it, or what it declared, has changed.</summary>
    static class Imports
    {
        public static readonly Dictionary<string, Hash128> Customs = new Dictionary<string, Hash128>();
        public static readonly Dictionary<string, Type> Overrides = new Dictionary<string, Type>();

        static readonly Dictionary<string, (AssetImporter Importer, AssetImportContext Result, string Inputs)> Done = new();
        static readonly List<Type> OtherPackages = new List<Type>();
        static string root;

        static Imports() => Engine.Resetting += () =>
        {
            if (root != null) Directory.Delete(root, recursive: true);
            (root, IsImporting) = (null, false);
            Customs.Clear();
            Overrides.Clear();
            Done.Clear();
            OtherPackages.Clear();
        };

        public static bool IsImporting { get; private set; }

        public static string Root => root ??=
            Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"project é {Guid.NewGuid():N}", "Assets")).Parent.FullName;

        public static string[] Paths => Directory.GetFiles(Root, "*", SearchOption.AllDirectories)
            .Select(path => path.Substring(Root.Length + 1).Replace('\\', '/')).ToArray();

        static IEnumerable<Type> Types => Assembly.Load("Meshkiln.Editor").GetTypes().Concat(OtherPackages);

        /// <summary>The last import by a scripted importer, or null.</summary>
        public static AssetImportContext Of(string path) => Done.GetValueOrDefault(path).Result;

        public static AssetImporter ImporterOf(string path) => Done.GetValueOrDefault(path).Importer;

        public static void Install(Type importer) => OtherPackages.Add(importer);

        /// <summary>Makes a file one that was imported in an earlier session, and tells nobody.</summary>
        public static void AssumeImported(string path) => Import(path);

        public static void Refresh() => Run(Paths.Where(path => Done.GetValueOrDefault(path).Inputs != Inputs(path, Of(path))).ToArray());

        public static void Run(params string[] paths)
        {
            foreach (var path in paths) Import(path);
            var none = new string[0];
            foreach (var type in Types.Where(type => type.IsSubclassOf(typeof(AssetPostprocessor))))
            {
                type.GetMethod("OnPostprocessAllAssets", Duplicate.Declared | BindingFlags.Static)
                    .Invoke(null, new object[] { paths, none, none, none, false });
            }
        }

        /// <summary>The importers that claim a file's ending, or that offer themselves for it.</summary>
        public static Type[] Candidates(string path, Func<ScriptedImporterAttribute, string[]> endings) => (
            from type in Types
            where !path.StartsWith("Assets/StreamingAssets/")
            let attribute = type.GetCustomAttribute<ScriptedImporterAttribute>()
            where attribute != null && endings(attribute)?.Contains(Path.GetExtension(path).TrimStart('.').ToLowerInvariant()) == true
            select type).ToArray();

        static void Import(string path)
        {
            var claims = Candidates(path, it => it.fileExtensions);
            if (claims.Length > 1) throw new UnityException($"Several importers claim {path}, and all are rejected.");
            var type = Overrides.GetValueOrDefault(path) ?? claims.FirstOrDefault() ?? typeof(AssetImporter);
            var importer = ImporterOf(path);
            if (importer?.GetType() != type) Engine.Objects.Remove(importer = (AssetImporter)Activator.CreateInstance(type, true));
            var result = importer is ScriptedImporter scripted ? Run(scripted, path) : null;
            Done[path] = (importer, result, Inputs(path, result));
        }

        static AssetImportContext Run(ScriptedImporter importer, string path)
        {
            var (context, before) = (new AssetImportContext(path), new HashSet<Object>(Engine.Objects));
            IsImporting = true;
            importer.OnImportAsset(context);
            IsImporting = false;
            if (ProgressBar.IsOpen) throw new UnityException("The import left its progress bar open.");
            context.Close(Engine.Objects.Where(it => !before.Contains(it)).ToArray());
            Engine.Objects.RemoveAll(it => !before.Contains(it));
            foreach (var (id, made) in context.Objects.ToArray())
            {
                if (made is Mesh mesh) mesh.IsKeptByTheEditor = true;
                // A reference to an id leads to the new content.
                if (made is ScriptableObject && Of(path)?.Objects.GetValueOrDefault(id) is Object earlier)
                    Content.Copy(made, context.Objects[id] = earlier);
            }
            SavedAssets.Files[path] = context.Objects.Values.Prepend(context.Main).Distinct().ToList();
            return context;
        }

        static string Inputs(string path, AssetImportContext result)
        {
            var sources = (result?.Sources ?? new List<string>()).Append(path).ToHashSet(StringComparer.OrdinalIgnoreCase);
            var files = Paths.Where(sources.Contains).Select(it => Convert.ToBase64String(File.ReadAllBytes(Path.Combine(Root, it))));
            return string.Join(" ", files.Concat(result?.Customs.Select(name => Customs[name].Text) ?? new string[0]));
        }
    }
}

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        public static bool IsAssetImportWorkerProcess() => false;
        public static bool IsValidFolder(string path) => Directory.Exists(FileUtil.GetPhysicalPath(path));
        public static string[] GetAllAssetPaths() => Imports.Paths;
        public static Type GetImporterOverride(string path) => Imports.Overrides.GetValueOrDefault(path);
        public static Object LoadAssetAtPath(string assetPath, Type type) => SavedAssets.At(assetPath).FirstOrDefault(type.IsInstanceOfType);
        public static void Refresh() => OutsideImports(Imports.Refresh);
        public static void ImportAsset(string path) => OutsideImports(() => Imports.Run(path));

        public static string GetAssetPath(Object assetObject) =>
            SavedAssets.Files.FirstOrDefault(file => file.Value.Contains(assetObject)).Key ?? "";

        public static void RegisterCustomDependency(string dependency, Hash128 hashOfValue) =>
            OutsideImports(() => Imports.Customs[dependency] = hashOfValue);

        public static void SetImporterOverride<T>(string path) where T : AssetImporter =>
            Imports.Overrides[path] = Imports.Candidates(path, it => it.overrideFileExtensions).Contains(typeof(T))
                ? typeof(T)
                : throw new UnityException($"{typeof(T).Name} is not a valid importer for {path}.");

        static void OutsideImports(Action action, [System.Runtime.CompilerServices.CallerMemberName] string member = "")
        {
            using (Engine.Enter(member))
                if (Imports.IsImporting) throw new UnityException($"{member} is restricted during importing.");
            action();
        }
    }

    public class FileUtil
    {
        public static string GetPhysicalPath(string logicalPath) => Path.Combine(Imports.Root, logicalPath);
    }
}
