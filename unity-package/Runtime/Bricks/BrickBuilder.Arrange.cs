using System;
using System.Collections.Generic;
using Meshkiln.Native;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>A part or a group of a hierarchy: see mk_builder_node.</summary>
    readonly struct ArrangedNode : IEquatable<ArrangedNode>
    {
        public readonly string Name;
        public readonly bool IsGroup;
        public readonly int Parent, Color, Step, Item;
        public readonly Matrix4x4 Pose;

        public ArrangedNode(int parent, bool isGroup, string name, int color, Matrix4x4 pose, int step, int item) =>
            (Parent, IsGroup, Name, Color, Pose, Step, Item) = (parent, isGroup, name ?? "", color, pose, step, item);

        /// <summary>Whether they make the same line.</summary>
        public bool Equals(ArrangedNode other) => Name == other.Name && Color == other.Color && Step == other.Step && Pose.Equals(other.Pose);
    }

    public sealed unsafe partial class BrickBuilder
    {
        /// <summary>Makes the open submodel equal to the nodes, and gives the item of each that has no parent.</summary>
        internal int[] Arrange(List<ArrangedNode> nodes, float unit)
        {
            using var builder = Lease();
            var names = new Dictionary<string, Utf8>();
            try
            {
                var (native, items) = (new mk_builder_node[nodes.Count], new int[nodes.Count]);
                for (var i = 0; i < native.Length; i++)
                {
                    var node = nodes[i];
                    if (!names.TryGetValue(node.Name, out var name)) names[node.Name] = name = new Utf8(node.Name, nameof(KilnPart.File));
                    native[i] = new mk_builder_node
                    {
                        name = name.Pointer, parent = node.Parent, is_group = node.IsGroup.ToNative(), color = (uint)node.Color,
                        step = (uint)node.Step, item = (uint)node.Item, pose = node.Pose.ToNative(),
                    };
                }
                mk_error error;
                fixed (mk_builder_node* first = native)
                fixed (int* found = items)
                    Status.Check(mk_builder_arrange(builder.Pointer, first, (nuint)native.Length, unit, (uint*)found, &error), &error);
                return items;
            }
            finally
            {
                foreach (var name in names.Values) name.Dispose();
            }
        }
    }
}
