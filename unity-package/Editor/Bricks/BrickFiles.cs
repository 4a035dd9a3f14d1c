using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>Makes brick models, and takes them from and to LDraw files.</summary>
    static class BrickFiles
    {
        const string ExportMpd = "GameObject/Meshkiln/Export as MPD...", ExportLdr = "GameObject/Meshkiln/Export as LDR...";

        /// <summary>An empty model, on this computer's library if it has one.</summary>
        public static KilnBricks Create(string name, GameObject parent = null)
        {
            var model = CreateMenu.Create<KilnBricks>(name, new MenuCommand(parent));
            var source = LibraryLocator.Current.Find() != null ? BrickSource.Installed : BrickSource.BuiltIn;
            UndoableEdits.Change(() => model.PartsFrom = source, model);
            model.MarkDirty();
            return model;
        }

        /// <summary>Asks for a file, and makes a model of it.</summary>
        public static void Open()
        {
            var path = EditorUtility.OpenFilePanelWithFilters("Open LDraw Model", "", new[] { "LDraw model", "ldr,mpd" });
            if (path == "") return;
            Report($"{Path.GetFileName(path)} was not opened", () =>
            {
                var content = ModelFile.Read(path);
                var model = Create(Path.GetFileNameWithoutExtension(path));
                model.Load(content, Path.GetFileName(path));
            });
        }

        /// <summary>Asks for a path, and saves the parts below <paramref name="root"/> there.</summary>
        public static void Export(GameObject root, string ending)
        {
            var path = EditorUtility.SaveFilePanel("Export LDraw Model", "", root.name, ending);
            if (path == "") return;
            Report($"{root.name} was not exported", () =>
            {
                if (root.TryGetComponent(out KilnBricks model))
                {
                    model.Save(path);
                    return;
                }
                using var library = LibraryLocator.Current.Open();
                using var builder = SourceOf(root) ?? new BrickBuilder(library);
                Kiln.ReadHierarchy(root.transform, builder, library);
                builder.Save(path);
            });
            AssetDatabase.Refresh();
        }

        [MenuItem("GameObject/Meshkiln/Brick Model", false, 10)]
        static void CreateFromMenu(MenuCommand command) => Create("Brick Model", command.context as GameObject);

        [MenuItem(ExportMpd, false, 30)]
        static void ExportAsMpd(MenuCommand command) => Export(Chosen(command), "mpd");

        [MenuItem(ExportLdr, false, 31)]
        static void ExportAsLdr(MenuCommand command) => Export(Chosen(command), "ldr");

        [MenuItem(ExportMpd, true), MenuItem(ExportLdr, true)]
        static bool CanExport(MenuCommand command) =>
            Chosen(command) is var root && root != null && root.GetComponentsInChildren<KilnPart>(true).Length > 0;

        static GameObject Chosen(MenuCommand command) => (command.context != null ? command.context : Selection.activeObject) as GameObject;

        /// <summary>The file that the first of the parts came from, which has its comments and its own parts, or null.</summary>
        static BrickBuilder SourceOf(GameObject root)
        {
            var part = root.GetComponentsInChildren<KilnPart>(true).FirstOrDefault(it => it.TryGetComponent(out MeshFilter _));
            if (part == null) return null;
            if (part.Role == PartRole.Built) return part.GetComponentInParent<KilnBricks>(true) is var model && model != null ? model.CopyBuilder() : null;
            var mesh = part.GetComponent<MeshFilter>().sharedMesh;
            var path = mesh != null ? AssetDatabase.GetAssetPath(mesh) : "";
            return path == "" ? null : (AssetDatabase.LoadAssetAtPath(path, typeof(LDrawAsset)) as LDrawAsset)?.OpenBuilder();
        }

        static void Report(string failure, Action action)
        {
            try
            {
                action();
            }
            catch (Exception exception) when (
                exception is MeshkilnException or IOException or InvalidDataException or UnauthorizedAccessException or ArgumentException)
            {
                EditorUtility.DisplayDialog("Meshkiln", $"{failure}: {exception.Message}", "OK");
            }
        }
    }
}
