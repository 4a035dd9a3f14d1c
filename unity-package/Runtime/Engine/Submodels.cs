using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Sorts a scene's nodes into submodels, and finds those that can share a mesh.</summary>
    sealed class Submodels
    {
        /// <summary>Two placements of a submodel differ by rounding. This is a share of the scene's reach.</summary>
        const float Slack = 1e-6f;

        /// <summary>The most unequal submodels of the same parts that a new one is compared with.</summary>
        const int MostCandidates = 16;

        readonly SceneNode[] nodes;
        readonly ILookup<int, SceneNode> partsByParent;
        readonly Dictionary<string, List<int>> originals = new Dictionary<string, List<int>>();
        readonly float reach;

        public Submodels(SceneNode[] nodes, Bounds bounds)
        {
            this.nodes = nodes;
            partsByParent = nodes.Where(IsMerged).ToLookup(node => node.Parent);
            reach = bounds.center.magnitude + bounds.size.magnitude;
        }

        /// <summary>Whether it is drawn by its parent's mesh. A part has no children.</summary>
        public static bool IsMerged(SceneNode node) => node.IsPart && node.Parent >= 0 && !node.IsHidden && node.Track < 0;

        /// <summary>
        /// The first node asked about whose mesh equals this one's, which may be itself, or -1 if it
        /// draws nothing.
        /// </summary>
        public int OriginalOf(int index)
        {
            var drawn = partsByParent[index].Prepend(nodes[index]).ToArray();
            if (drawn.All(node => node.Mesh < 0)) return -1;
            var looks = drawn.Select(node => $"{node.Mesh}:{string.Join(",", node.Materials)}");
            var key = $"{nodes[index].Source} {string.Join(" ", looks)}";
            if (!originals.TryGetValue(key, out var candidates)) originals[key] = candidates = new List<int>();
            foreach (var other in candidates)
                if (partsByParent[index].Zip(partsByParent[other], LieAlike).All(holds => holds)) return other;
            if (candidates.Count < MostCandidates) candidates.Add(index);
            return index;
        }

        bool LieAlike(SceneNode a, SceneNode b)
        {
            var (first, second) = (a.ToParent, b.ToParent);
            bool Agree(Vector3 axis) =>
                Vector3.Distance(first.MultiplyVector(axis), second.MultiplyVector(axis)) <= Slack * a.Scale.magnitude;
            return Vector3.Distance(a.Position, b.Position) <= Slack * reach
                && Agree(Vector3.right) && Agree(Vector3.up) && Agree(Vector3.forward);
        }
    }
}
