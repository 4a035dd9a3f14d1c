using System;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The sides to a primitive's circle, where the library has the choice.</summary>
    public enum LDrawResolution
    {
        /// <summary>As each part names them: mostly 16.</summary>
        Standard = 0,

        /// <summary>8.</summary>
        Low = 1,

        /// <summary>48.</summary>
        High = 2,
    }

    /// <summary>How to load an LDraw model.</summary>
    [Serializable]
    public sealed class LDrawDesc
    {
        /// <summary>
        /// Metres to an LDraw unit, of which a brick is 20 a stud and 24 high. Above 0. The default
        /// is the real size.
        /// </summary>
        [Tooltip("Metres to an LDraw unit. A stud is 20 units wide. At 0.018 a minifigure is 1.8 m tall, and 0.0004 is the real size.")]
        [Min(Limits.LeastLength)]
        public float Scale = 0.0004f;

        /// <summary>
        /// How much smaller each part is made along each of its axes, in LDraw units, so that seams
        /// show. From 0 to 10.
        /// </summary>
        [Tooltip("How much smaller each part is made, in LDraw units, so that seams show. Real bricks have 0.5.")]
        [Range(0, 10)]
        public float Gap;

        /// <summary>How round the library's primitives are.</summary>
        [Tooltip("The sides to a circle. Standard: mostly 16. Low: 8. High: 48.")]
        public LDrawResolution Resolution;

        /// <summary>Whether studs carry the library's logo.</summary>
        [Tooltip("Put the library's logo on each stud. It takes many more triangles.")]
        public bool StudLogos;

        /// <summary>Whether each mesh gets its edge lines, as submeshes of lines.</summary>
        [Tooltip("Draw the parts' outlines, as submeshes of lines.")]
        public bool EdgeLines;

        /// <summary>Whether !TEXMAP images are used, in place of their fallback geometry.</summary>
        [Tooltip("Use the images of printed parts that have one. Off: use their plain geometry.")]
        public bool Textures = true;

        /// <summary>
        /// Whether UV2 gets the plastic's thickness, in LDraw units, and ambient occlusion. Each part
        /// shades itself, or the whole model does if it is optimised.
        /// </summary>
        [Tooltip("Bake thickness and ambient occlusion into the vertices, for the plastic shader. With Optimize, parts shade each other.")]
        public bool Bake;

        /// <summary>Whether the parts are combined into few meshes, with only what can be seen.</summary>
        [Tooltip("Remove what cannot be seen, merge faces, and combine the parts into few meshes.")]
        public bool Optimize;

        /// <summary>
        /// How that is done, if <see cref="Optimize"/> is on. Levels, cells and boxes need objects, so a
        /// component or a call that makes one mesh ignores their counts and size.
        /// </summary>
        public OptimizeDesc Optimization = new OptimizeDesc();

        /// <summary>The size of imported models: a minifigure, of 100 units, is 1.8 m tall.</summary>
        public static LDrawDesc ForGames() => new LDrawDesc { Scale = 0.018f };

        internal LDrawDesc Copy()
        {
            var copy = (LDrawDesc)MemberwiseClone();
            copy.Optimization = Optimization?.Copy() ?? new OptimizeDesc();
            return copy;
        }

        /// <summary>A copy that spends no time on what flattening would drop.</summary>
        internal LDrawDesc ForOneMesh()
        {
            var copy = Copy();
            (copy.Optimization.LodCount, copy.Optimization.SplitSize, copy.Optimization.ColliderBoxes) = (1, 0, 0);
            return copy;
        }
    }
}
