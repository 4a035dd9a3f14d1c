using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A placed part or submodel, as it was when it was asked for.</summary>
    public readonly struct BrickItem
    {
        internal unsafe BrickItem(mk_builder_item* item)
        {
            (Id, Name, IsSubmodel) = ((int)item->id, Utf8.Read(item->name), item->is_submodel != 0);
            (Color, Pose, Step) = ((int)item->color, item->pose.ToUnity(), (int)item->step);
        }

        /// <summary>Its number, above 0.</summary>
        public int Id { get; }

        /// <summary>What it places: "3001.dat".</summary>
        public string Name { get; }

        /// <summary>LDraw's code for its colour.</summary>
        public int Color { get; }

        /// <summary>From its own frame to the open submodel's. It may mirror, stretch or shear.</summary>
        public Matrix4x4 Pose { get; }

        /// <summary>The building step, from 0, in which it is added.</summary>
        public int Step { get; }

        /// <summary>Whether it places a submodel.</summary>
        public bool IsSubmodel { get; }
    }
}
