using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        public Renderer[] renderers;

        public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) =>
            (this.screenRelativeTransitionHeight, this.renderers) = (screenRelativeTransitionHeight, renderers);
    }

    /// <summary>Where Unity would log an error, or clamp in silence, this throws. Its renderers lie below it.</summary>
    public class LODGroup : Component
    {
        const int MostLevels = 8;

        /// <summary>Each renderer is the child indices that lead to it, so a copy of the group finds its own.</summary>
        (float Height, int[][] Paths)[] levels = { };

        public Vector3 localReferencePoint { get; set; }
        public float size { get; set; } = 1;

        public LOD[] GetLODs()
        {
            using var call = Use();
            Renderer Follow(int[] path) => path.Aggregate(transform, (at, index) => at.GetChild(index)).GetComponent<Renderer>();
            return levels.Select(it => new LOD(it.Height, it.Paths.Select(Follow).ToArray())).ToArray();
        }

        public void SetLODs(LOD[] lods)
        {
            using var call = Use();
            var heights = lods.Select(it => it.screenRelativeTransitionHeight).ToArray();
            if (lods.Length > MostLevels || !heights.All(it => it >= 0 && it <= 1) || heights.Zip(heights.Skip(1), (a, b) => a <= b).Any(it => it))
                throw new UnityException($"Up to {MostLevels} heights must fall from 1 to 0, unlike {string.Join(", ", heights)}.");
            levels = lods.Select(it => (it.screenRelativeTransitionHeight, it.renderers.Select(PathTo).ToArray())).ToArray();
        }

        /// <summary>The level that is drawn where the view is this high, or -1 if the group is culled.</summary>
        internal int LevelIn(float viewHeight)
        {
            var scale = transform.lossyScale;
            var share = size * Math.Max(Math.Max(Math.Abs(scale.x), Math.Abs(scale.y)), Math.Abs(scale.z)) / viewHeight;
            return Array.FindIndex(levels, it => share > it.Height);
        }

        internal IEnumerable<Renderer> HiddenIn(float viewHeight) =>
            GetLODs().Where((_, i) => i != LevelIn(viewHeight)).SelectMany(it => it.renderers);

        internal override void CopyFrom(Component original)
        {
            var from = (LODGroup)original;
            (levels, localReferencePoint, size) = (from.levels, from.localReferencePoint, from.size);
        }

        int[] PathTo(Renderer renderer)
        {
            var path = new Stack<int>();
            for (var at = renderer.transform; at != transform; at = at.parent)
                path.Push(at.parent != null ? at.parent.Children.IndexOf(at) : throw new NotSupportedException());
            return path.ToArray();
        }
    }
}
