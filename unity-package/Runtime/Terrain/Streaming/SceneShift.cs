using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Meshkiln
{
    /// <summary>What a <see cref="KilnTerrainStreamer"/> moves along with the ground when its origin shifts.</summary>
    public enum ShiftedObjects
    {
        /// <summary>All objects of all loaded scenes, and the target wherever it is.</summary>
        Everything = 0,

        /// <summary>The target, with the objects above and below it in the Hierarchy.</summary>
        Target = 1,

        /// <summary>None. A listener of <see cref="KilnTerrainStreamer.OriginShifted"/> must move the target.</summary>
        Nothing = 2,
    }

    /// <summary>Moves the game's objects. The streamer and the objects above it stay where they are.</summary>
    sealed class SceneShift
    {
        readonly List<GameObject> roots = new List<GameObject>();

        public void Move(ShiftedObjects which, Vector3 offset, Transform target, Transform streamer, Transform chunks)
        {
            if (which == ShiftedObjects.Nothing) return;
            var carrier = target;
            while (carrier.parent != null && !streamer.IsChildOf(carrier.parent)) carrier = carrier.parent;
            // No list of scenes has the one for DontDestroyOnLoad, where players often are.
            carrier.position += offset;
            if (which == ShiftedObjects.Target) return;

            void MoveTree(Transform tree)
            {
                if (tree == carrier || tree == chunks) return;
                if (!streamer.IsChildOf(tree)) tree.position += offset;
                else for (var i = 0; i < tree.childCount; i++) MoveTree(tree.GetChild(i));
            }
            for (var i = 0; i < SceneManager.sceneCount; i++)
            {
                var scene = SceneManager.GetSceneAt(i);
                if (!scene.isLoaded) continue;
                // Unity fills a list without allocating only if it has room to spare.
                if (roots.Capacity <= scene.rootCount) roots.Capacity = 2 * scene.rootCount + 1;
                scene.GetRootGameObjects(roots);
                foreach (var root in roots) MoveTree(root.transform);
                roots.Clear();
            }
        }
    }
}
