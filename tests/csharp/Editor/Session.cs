using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>What the Editor does to a scene: ticks, saves, script reloads, Play mode and builds.</summary>
    static class Session
    {
        static readonly Type[] PackageTypes = Assembly.Load("Meshkiln.Editor").GetTypes();
        static GameObject[] beforePlay;

        static Session()
        {
            var methods = PackageTypes.SelectMany(type => type.GetMethods(BindingFlags.Static | Duplicate.Declared));
            foreach (var method in methods.Where(it => it.IsDefined(typeof(InitializeOnLoadMethodAttribute))))
                method.Invoke(null, null);
        }

        static GameObject[] Roots => default(Scene).GetRootGameObjects();
        static MonoBehaviour[] Scripts => Engine.Objects.OfType<MonoBehaviour>().ToArray();

        /// <summary>Edit mode runs a frame only if one was asked for, or the user changed the scene.</summary>
        public static void Tick(bool sceneChanged = false)
        {
            EditorApplication.update?.Invoke();
            var runsFrame = Engine.IsPlaying || sceneChanged || EditorApplication.IsFrameQueued;
            EditorApplication.IsFrameQueued = false;
            if (runsFrame) Engine.Frame();
            PrefabUtility.RecordOverrides();
        }

        /// <summary>
        /// Gives a line for all that the file would hold besides components' own fields: objects
        /// that are written into it, and prefab overrides.
        /// </summary>
        public static List<string> Save(bool asPrefab = false)
        {
            var lines = new List<string>();
            void Write()
            {
                PrefabUtility.RecordOverrides();
                lines.AddRange(
                    from component in Engine.Objects.OfType<Component>()
                    from property in Properties(component)
                    let held = property.Value as Object
                    where held != null && !IsUnsaved(held) && Engine.Objects.Contains(held)
                    select $"embedded {held.GetType().Name}");
                lines.AddRange(
                    from root in Roots
                    from change in PrefabUtility.GetPropertyModifications(root) ?? new PropertyModification[0]
                    select $"override {change.propertyPath}");
            }
            if (asPrefab) PrefabStage.Save(Roots[0], Write);
            else EditorSceneManager.Save(Write);
            return lines;
        }

        /// <summary>Scripts keep their serialized fields, and lose the rest without a word.</summary>
        public static void ReloadScripts()
        {
            AssemblyReloadEvents.Announce();
            foreach (var script in Scripts) script.SetRunning(false);
            foreach (var script in Scripts)
            {
                var fresh = (MonoBehaviour)Activator.CreateInstance(script.GetType(), nonPublic: true);
                Engine.Objects.Remove(fresh);
                for (var type = script.GetType(); type != typeof(MonoBehaviour); type = type.BaseType)
                    foreach (var field in type.GetFields(Duplicate.Declared).Where(it => !Duplicate.IsSerialized(it)))
                        field.SetValue(script, field.GetValue(fresh));
            }
            foreach (var script in Scripts) script.Load();
        }

        public static void EnterPlayMode(bool reloadScripts, bool reloadScene)
        {
            EditorApplication.Announce(PlayModeStateChange.ExitingEditMode);
            beforePlay = Store();
            if (reloadScripts) ReloadScripts();
            if (reloadScene) Close();
            foreach (var script in Scripts) script.SetRunning(false);
            Engine.IsPlaying = true;
            if (reloadScene) Open(beforePlay);
            foreach (var script in Scripts) script.Refresh();
            Process(report: null);
            EditorApplication.Announce(PlayModeStateChange.EnteredPlayMode);
        }

        public static void ExitPlayMode()
        {
            EditorApplication.Announce(PlayModeStateChange.ExitingPlayMode);
            Close();
            Engine.Frame();
            Engine.IsPlaying = false;
            Open(beforePlay);
            EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
        }

        /// <summary>Processes the open scene as a build does, and then runs it as the player.</summary>
        public static void BuildAndRun()
        {
            Process(new BuildReport());
            var references = Engine.Objects.OfType<Component>().SelectMany(Properties);
            if (references.Any(it => IsUnsaved(it.Value as Object)))
                Debug.LogError("A build refers to an object that is marked DontSave.", null);
            var built = Store();
            Close();
            Engine.IsPlaying = true;
            Open(built);
        }

        /// <summary>A copy as a file would hold it: a reference to a DontSave object is empty.</summary>
        public static GameObject Serialize(GameObject original)
        {
            static T Saved<T>(T held) where T : Object => IsUnsaved(held) ? null : held;
            var copy = Duplicate.Tree(original);
            foreach (var it in copy.GetComponentsInChildren<MeshFilter>(true)) it.sharedMesh = Saved(it.sharedMesh);
            foreach (var it in copy.GetComponentsInChildren<MeshCollider>(true)) it.sharedMesh = Saved(it.sharedMesh);
            foreach (var it in copy.GetComponentsInChildren<Renderer>(true))
                it.sharedMaterials = Array.ConvertAll(it.sharedMaterials, Saved);
            return copy;
        }

        /// <summary>The serialized properties through which a component refers to meshes and materials.</summary>
        public static IEnumerable<(string Path, object Value)> Properties(Component component)
        {
            if (component is MeshFilter filter) yield return ("m_Mesh", filter.sharedMesh);
            if (component is MeshCollider shape) yield return ("m_Mesh", shape.sharedMesh);
            if (!(component is Renderer renderer)) yield break;
            var slots = renderer.sharedMaterials;
            yield return ("m_Materials.Array.size", slots.Length);
            for (var i = 0; i < slots.Length; i++) yield return ($"m_Materials.Array.data[{i}]", slots[i]);
        }

        static bool IsUnsaved(Object held) => held != null && held.hideFlags.HasFlag(HideFlags.DontSave);

        static GameObject[] Store() => Roots.Where(root => !IsUnsaved(root)).Select(PrefabUtility.Store).ToArray();

        static void Close() => Array.ForEach(Roots, root => root.Kill());

        static void Open(GameObject[] stored) => Array.ForEach(stored, root => Duplicate.Of(root));

        /// <summary>Unity's static batching is the step of order 0.</summary>
        static void Process(BuildReport report)
        {
            var steps = PackageTypes.Where(typeof(IProcessSceneWithReport).IsAssignableFrom)
                .Select(type => (IProcessSceneWithReport)Activator.CreateInstance(type)).ToLookup(it => it.callbackOrder < 0);
            foreach (var step in steps[true]) step.OnProcessScene(default, report);
            foreach (var filter in Engine.Objects.OfType<MeshFilter>().Where(it => IsUnsaved(it.sharedMesh)))
                if (GameObjectUtility.GetStaticEditorFlags(filter.gameObject).HasFlag(StaticEditorFlags.BatchingStatic))
                    Debug.LogError("Static batching froze a generated mesh.", filter);
            foreach (var step in steps[false]) step.OnProcessScene(default, report);
        }
    }
}
