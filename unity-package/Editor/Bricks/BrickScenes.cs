using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.SceneManagement;

namespace Meshkiln.Editor
{
    /// <summary>Tells brick models of the Editor's edits and its library, and readies them for a build.</summary>
    static class BrickScenes
    {
        /// <summary>For Unity's copy of a scene. A player has no library, and cannot hold a DontSave object.</summary>
        public static void PrepareForBuild(KilnBricks model)
        {
            var path = Path.Combine(Path.GetTempPath(), $"{Path.GetRandomFileName()}", "model.mpd");
            try
            {
                if (model.PartsFrom != BrickSource.Installed || model.Current.ItemCount == 0) return;
                Directory.CreateDirectory(Path.GetDirectoryName(path));
                model.Current.Save(path);
                using var scene = new KilnScene();
                model.Pack = scene.PackLDraw(path, model.Library, model.FittedDescription);
            }
            catch (MeshkilnException exception)
            {
                throw new BuildFailedException($"{model.gameObject.name}: its parts cannot go into the build: {exception.Message}");
            }
            finally
            {
                model.Release();
                if (Directory.Exists(Path.GetDirectoryName(path))) Directory.Delete(Path.GetDirectoryName(path), recursive: true);
            }
        }

        [InitializeOnLoadMethod]
        static void Listen()
        {
            KilnBricks.OpenInstalled = () => LibraryLocator.Current.Open();
            ObjectChangeEvents.changesPublished += (ref ObjectChangeEventStream _) => KilnBricks.NoticeEdits();
            Undo.undoRedoEvent += (in UndoRedoInfo _) => KilnBricks.NoticeEdits();
            EditorSceneManager.sceneSaving += (_, _) => FlushAll();
            PrefabStage.prefabSaving += _ => FlushAll();
        }

        /// <summary>A script may edit a builder and save with no frame between.</summary>
        static void FlushAll()
        {
            foreach (var model in KilnBricks.Running.ToArray()) model.TryFlush();
        }
    }
}
