using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine.SceneManagement;

namespace Meshkiln.Editor
{
    /// <summary>Readies the components in Unity's copy of a scene for a build, or for Play mode.</summary>
    sealed class SceneProcessor : IProcessSceneWithReport
    {
        /// <summary>Unity's static batching has the order 0.</summary>
        public int callbackOrder => -1;

        public void OnProcessScene(Scene scene, BuildReport report)
        {
            foreach (var root in scene.GetRootGameObjects())
            {
                // A streamer's or a world's chunks and a network's pipes have a root of their own, which goes when that is released.
                if (root == null) continue;
                if (report != null)
                {
                    foreach (var streamer in root.GetComponentsInChildren<KilnTerrainStreamer>(true)) streamer.Release();
                    foreach (var world in root.GetComponentsInChildren<KilnVoxelWorld>(true)) world.Release();
                    foreach (var network in root.GetComponentsInChildren<KilnPipeNetwork>(true)) network.Release();
                    foreach (var bricks in root.GetComponentsInChildren<KilnBricks>(true)) BrickScenes.PrepareForBuild(bricks);
                }
                foreach (var component in root.GetComponentsInChildren<KilnBehaviour>(true))
                {
                    if (!component.enabled) continue;
                    // A batched renderer draws a range of the combined mesh, whatever its filter is given later.
                    var flags = GameObjectUtility.GetStaticEditorFlags(component.gameObject);
                    GameObjectUtility.SetStaticEditorFlags(component.gameObject, flags & ~StaticEditorFlags.BatchingStatic);
                    // The player builds its own mesh, and a build cannot hold a DontSave object.
                    if (report != null) component.Release();
                }
            }
        }
    }
}
