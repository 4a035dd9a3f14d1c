using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>The project's .asset files. The first object of each is its main one.</summary>
    static class SavedAssets
    {
        public static readonly Dictionary<string, List<Object>> Files = new();

        /// <summary>Those whose last change is not on disk.</summary>
        public static readonly HashSet<Object> Dirty = new HashSet<Object>();

        /// <summary>What the user types into the next save dialog. Empty is Cancel.</summary>
        public static string Chosen = "";

        public static readonly List<string> Dialogs = new List<string>();

        static SavedAssets() => Engine.Resetting += () =>
        {
            Files.Clear();
            Dirty.Clear();
            Dialogs.Clear();
            Chosen = "";
        };

        public static Object[] At(string path) =>
            Files.TryGetValue(path, out var file) ? file.Where(it => it != null).ToArray() : new Object[0];

        public static List<Object> FileOf(Object asset) => Files.Values.Single(file => file.Contains(asset));

        public static Object Persist(Object target)
        {
            if ((target.hideFlags & HideFlags.DontSave) != 0) throw new UnityException("It is marked DontSave.");
            return Engine.Objects.Remove(target) ? target : throw new UnityException("It is an asset already.");
        }
    }
}

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        public static Object LoadMainAssetAtPath(string assetPath) => SavedAssets.At(assetPath).FirstOrDefault();
        public static Object[] LoadAllAssetsAtPath(string assetPath) => SavedAssets.At(assetPath);
        public static void SaveAssetIfDirty(Object obj) => SavedAssets.Dirty.ExceptWith(SavedAssets.FileOf(obj));

        /// <summary>As in Unity, references to what the path held before are lost.</summary>
        public static void CreateAsset(Object asset, string path)
        {
            foreach (var earlier in SavedAssets.At(path)) earlier.Kill();
            SavedAssets.Files[path] = new List<Object> { SavedAssets.Persist(asset) };
        }

        public static void AddObjectToAsset(Object objectToAdd, Object assetObject)
        {
            SavedAssets.FileOf(assetObject).Add(SavedAssets.Persist(objectToAdd));
            SavedAssets.Dirty.Add(objectToAdd);
        }
    }

    public partial class EditorUtility
    {
        public static bool IsPersistent(Object target) => target != null && !Engine.Objects.Contains(target);
        public static void SetDirty(Object target) => SavedAssets.Dirty.Add(target);
        public static void CopySerialized(Object source, Object dest) => Content.Copy(source, dest);

        public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) =>
            SavedAssets.Chosen;

        public static bool DisplayDialog(string title, string message, string ok)
        {
            SavedAssets.Dialogs.Add(message);
            return true;
        }
    }
}
