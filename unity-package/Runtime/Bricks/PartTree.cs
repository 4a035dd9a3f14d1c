using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The parts below an object, as the nodes that a builder is arranged by.</summary>
    sealed class PartTree
    {
        public readonly List<ArrangedNode> Nodes = new List<ArrangedNode>();

        /// <summary>For each node. A group of the user's has null.</summary>
        public readonly List<KilnPart> Parts = new List<KilnPart>();

        /// <summary>Metres to an LDraw unit in the nodes' poses.</summary>
        public readonly float Unit = KilnBricks.Unit;

        /// <summary>
        /// <paramref name="parts"/> are all below the root. Without groups, the tree is the flat list of a
        /// <see cref="KilnBricks"/>: in its unit, and with nothing of another one below it.
        /// </summary>
        public PartTree(Transform root, KilnPart[] parts, NearestColor colors, bool hasGroups)
        {
            if (hasGroups && parts.Length > 0) Unit = parts[0].Unit;
            // The top of a lone file is the frame, so that the offset of its import is not written into it.
            var models = parts.Where(it => hasGroups && it.Role == PartRole.Model).ToArray();
            var top = models.Length == 1 ? models[0].transform : root;
            var holders = hasGroups ? Holders(root, parts) : null;

            var waiting = new Stack<(Transform Object, Matrix4x4 Pose, int Group)>();
            waiting.Push((root, Poses.Within(root, top).inverse, -1));
            while (waiting.TryPop(out var next))
            {
                var (current, pose, group) = next;
                if (!hasGroups && current != root && current.TryGetComponent(out KilnBricks _)) continue;
                if (current == top) pose = Matrix4x4.identity;
                if (current.TryGetComponent(out KilnPart part) && (hasGroups || current != root))
                {
                    if (!part.IsGroup || (hasGroups && !(current == top && part.Role == PartRole.Model)))
                    {
                        var size = Vector3.one * (part.IsGroup ? 1 : part.Unit / Unit);
                        var placed = pose * part.Rest * Matrix4x4.Scale(size);
                        Add(part, new ArrangedNode(group, part.IsGroup, part.File, colors.Of(part), placed, part.Step, part.Item));
                        if (part.IsGroup) group = Nodes.Count - 1;
                    }
                }
                else if (hasGroups && holders.GetValueOrDefault(current) > 1 && !top.IsChildOf(current))
                {
                    Add(null, new ArrangedNode(group, true, SubmodelName(current), 16, pose, 0, BrickBuilder.NoItem));
                    group = Nodes.Count - 1;
                }
                for (var i = current.childCount - 1; i >= 0; i--)
                    waiting.Push((current.GetChild(i), pose * Poses.Local(current.GetChild(i)), group));
            }
        }

        /// <summary>For each object, how many of its children are parts or hold some.</summary>
        static Dictionary<Transform, int> Holders(Transform root, KilnPart[] parts)
        {
            var (counts, seen) = (new Dictionary<Transform, int>(), new HashSet<Transform>());
            foreach (var part in parts)
                for (var below = part.transform; below != root && seen.Add(below); below = below.parent)
                    counts[below.parent] = counts.GetValueOrDefault(below.parent) + 1;
            return counts;
        }

        static string SubmodelName(Transform group)
        {
            var name = new string(group.gameObject.name.Take(100).Select(it => char.IsLetterOrDigit(it) || it is '-' or '_' ? it : ' ').ToArray());
            var words = name.Split(' ', System.StringSplitOptions.RemoveEmptyEntries);
            return $"{(words.Length == 0 ? "Group" : string.Join(" ", words))}.ldr";
        }

        void Add(KilnPart part, ArrangedNode node)
        {
            Parts.Add(part);
            Nodes.Add(node);
        }
    }
}
