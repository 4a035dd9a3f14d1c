using System;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Makes the LODGroups of an optimised model, with thresholds that follow from its levels' errors.</summary>
    static class DetailLevels
    {
        /// <summary>The height of the screen on which a level's error is to stay within a pixel.</summary>
        const float ScreenPixels = 1080;

        /// <summary>Unity refuses thresholds that do not fall, and two levels can have the same error.</summary>
        const float LeastFall = 0.99f;

        /// <summary><paramref name="placed"/> has the object of each node.</summary>
        public static void AddGroups(SceneNode[] nodes, Transform[] placed)
        {
            var groups = Enumerable.Range(0, nodes.Length).Where(i => nodes[i].Lod >= 0).GroupBy(i => nodes[i].Parent);
            foreach (var levels in groups)
                AddGroup(placed[levels.Key], levels.Select(i => (placed[i], nodes[i].LodError)).ToArray());
        }

        static void AddGroup(Transform owner, (Transform Object, float Error)[] levels)
        {
            var (min, max) = BoxAround(levels.Select(level => level.Object).ToArray());
            var size = Math.Max(Math.Max(max.x - min.x, max.y - min.y), max.z - min.z);
            if (!(size > 0)) return;
            var lods = new LOD[levels.Length];
            for (var i = 0; i < lods.Length; i++)
            {
                // After the last level comes nothing, whose error is the whole size.
                var height = Threshold(size, i + 1 < lods.Length ? levels[i + 1].Error : size);
                if (i > 0) height = Math.Min(height, lods[i - 1].screenRelativeTransitionHeight * LeastFall);
                levels[i].Object.gameObject.SetActive(true);
                var renderers = levels[i].Object.TryGetComponent(out Renderer shown) ? new[] { shown } : Array.Empty<Renderer>();
                lods[i] = new LOD(height, renderers);
            }
            var group = owner.gameObject.AddComponent<LODGroup>();
            group.SetLODs(lods);
            (group.localReferencePoint, group.size) = ((min + max) / 2, size);
        }

        /// <summary>The share of the screen's height below which an error is less than a pixel.</summary>
        /// <remarks>
        /// The view must be ScreenPixels x error high at the group's nearest point. Unity measures at its
        /// centre, up to half a diagonal further, where a view of 60 degrees is at most one size higher.
        /// </remarks>
        static float Threshold(float size, float error) => size / (size + ScreenPixels * error);

        /// <summary>A level lies in its group's frame.</summary>
        static (Vector3 Min, Vector3 Max) BoxAround(Transform[] levels)
        {
            var (min, max) = (Vector3.one * float.PositiveInfinity, Vector3.one * float.NegativeInfinity);
            foreach (var level in levels)
            {
                if (!level.TryGetComponent(out MeshFilter filter)) continue;
                var box = filter.sharedMesh.bounds;
                (min, max) = (Vector3.Min(min, box.min), Vector3.Max(max, box.max));
            }
            return (min, max);
        }
    }
}
