using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Which triangles an optimised model leaves out.</summary>
    public enum FaceRemoval
    {
        /// <summary>Those that cannot be seen from outside.</summary>
        Unseen = 0,

        /// <summary>Only those that touching parts cover, so that a camera can go inside.</summary>
        Covered = 1,

        /// <summary>None.</summary>
        Nothing = 2,
    }

    /// <summary>
    /// How a model is made ready for a game. The defaults give one mesh that looks as the model does
    /// from outside.
    /// </summary>
    [Serializable]
    public sealed class OptimizeDesc
    {
        /// <summary>The levels of detail that there are.</summary>
        internal const int Levels = 5;

        /// <summary>Which triangles are left out.</summary>
        [Tooltip("Unseen: what cannot be seen from outside. Covered: only what touching parts cover, so that a camera can go inside.")]
        public FaceRemoval Remove;

        /// <summary>Whether faces of one colour in one plane are drawn with fewer triangles.</summary>
        [Tooltip("Draw faces of one colour in one plane with fewer triangles.")]
        public bool MergeFaces = true;

        /// <summary>
        /// Submodels or parts that stay nodes of their own, so that they can move. They hide nothing of
        /// the rest, and the rest hides nothing of them. A name matches in any case, with or without its
        /// ending. A blank one is skipped, and one that matches nothing is an error.
        /// </summary>
        [Tooltip("The names of submodels or parts that stay whole and apart, so that they can move: doors, wheels.")]
        public List<string> Separate = new List<string>();

        /// <summary>Above 0, the model is cut into cells of about this many metres, for culling.</summary>
        [Tooltip("Above 0, the model is cut into cells of about this many metres, which are culled apart."), Min(0)]
        public float SplitSize;

        /// <summary>The first level of detail that is made, from 0, the full model, to 4.</summary>
        [Tooltip("The first level of detail, from 0, the full model, to 4, a rough hull."), Range(0, Levels - 1)]
        public int Lod;

        /// <summary>How many levels are made. At least 1, and they end at level 4.</summary>
        [Tooltip("How many levels of detail are made. With more than one, the model gets a LOD Group."), Range(1, Levels)]
        public int LodCount = 1;

        /// <summary>The model, and each separate submodel, gets at most this many boxes to collide with. Up to 1024.</summary>
        [Tooltip("The most Box Colliders for the model, and for each separate submodel."), Range(0, 1024)]
        public int ColliderBoxes;

        internal OptimizeDesc Copy()
        {
            var copy = (OptimizeDesc)MemberwiseClone();
            copy.Separate = Separate == null ? null : new List<string>(Separate);
            return copy;
        }
    }
}
