using System;
using System.Collections.Generic;
using UnityEngine;
using static Meshkiln.Native.NativeMethods;

namespace Meshkiln
{
    /// <summary>What a surface's formula stands for.</summary>
    public enum SurfaceKind
    {
        /// <summary>y in terms of x and z, over a grid that is centred on the origin.</summary>
        Height = (int)MK_SURFACE_HEIGHT,

        /// <summary>x, y and z in terms of u and v.</summary>
        Parametric = (int)MK_SURFACE_PARAMETRIC,

        /// <summary>
        /// A value in terms of x, y and z, in a box that is centred on the origin. The surface is
        /// where it is 0, and the inside where it is less.
        /// </summary>
        Implicit = (int)MK_SURFACE_IMPLICIT,

        /// <summary>How far to move each vertex of a mesh outwards, in terms of its x, y and z.</summary>
        Displacement = (int)MK_SURFACE_DISPLACEMENT,
    }

    /// <summary>
    /// Stands in for a formula. It is called on the thread that builds. If it throws, the build
    /// stops and throws the same exception.
    /// </summary>
    /// <param name="points">Many points, one after another: (x, z), (u, v) or (x, y, z), by the kind.</param>
    /// <param name="results">
    /// One for each point, or three for a parametric surface. They come as NaN, which is "undefined".
    /// </param>
    public delegate void SurfaceFunction(ReadOnlySpan<float> points, Span<float> results);

    /// <summary>A surface from a formula. A field that its kind does not use is ignored.</summary>
    [Serializable]
    public sealed class SurfaceDesc
    {
        /// <summary>What the formula stands for.</summary>
        [Tooltip("Height: y of x and z. Parametric: x, y and z of u and v. Implicit: where a value of x, y and z is 0. "
            + "Displacement: how far each vertex of a mesh moves outwards.")]
        public SurfaceKind Kind;

        /// <summary>The mesh that a displacement moves. It must be readable, and is never changed.</summary>
        [Tooltip("The mesh to displace. It needs Read/Write enabled, and is never changed.")]
        public Mesh Source;

        /// <summary>In terms of the kind's coordinates, t and the parameters.</summary>
        [Tooltip("In terms of the kind's coordinates and t (seconds). Any other name is a parameter."), TextArea(3, 12)]
        public string Formula = "a*x^2 + b*z^2";

        /// <summary>At most 256. Unless they are named here, a is 0.8 and b is 0.1.</summary>
        [Tooltip("Unless they are named here, a is 0.8 and b is 0.1.")]
        public List<SurfaceParameter> Parameters = new List<SurfaceParameter>();

        /// <summary>The formula's t, in seconds.</summary>
        [Tooltip("The formula's t, in seconds. In Play mode the game's time is added.")]
        public float Time;

        /// <summary>Cells along X, or along u. At least 1.</summary>
        [Tooltip("Cells along X, or along u."), Min(1)]
        public int CellsX = 128;

        /// <summary>Cells along Y, for an implicit surface. At least 1.</summary>
        [Tooltip("Cells along Y."), Min(1)]
        public int CellsY = 128;

        /// <summary>Cells along Z, or along v. At least 1.</summary>
        [Tooltip("Cells along Z, or along v."), Min(1)]
        public int CellsZ = 128;

        /// <summary>The extent along X, in metres. Above 0.</summary>
        [Tooltip("The extent along X, in metres."), Min(Limits.LeastLength)]
        public float SizeX = 1;

        /// <summary>The extent along Y, in metres, for an implicit surface. Above 0.</summary>
        [Tooltip("The extent along Y, in metres."), Min(Limits.LeastLength)]
        public float SizeY = 1;

        /// <summary>The extent along Z, in metres. Above 0.</summary>
        [Tooltip("The extent along Z, in metres."), Min(Limits.LeastLength)]
        public float SizeZ = 1;

        /// <summary>Where u starts (x) and ends (y).</summary>
        [Tooltip("Where u starts (X) and ends (Y).")]
        public Vector2 URange = new Vector2(0, 2 * MathF.PI);

        /// <summary>Where v starts (x) and ends (y).</summary>
        [Tooltip("Where v starts (X) and ends (Y).")]
        public Vector2 VRange = new Vector2(0, 2 * MathF.PI);

        /// <summary>Whether a height field writes (x, z, y): a sheet that stands, and faces -Z.</summary>
        [Tooltip("Stand the sheet up, facing -Z.")]
        public bool Upright;

        /// <summary>
        /// Used in place of <see cref="Formula"/>. Normals then come from neighbouring samples. It
        /// is not saved.
        /// </summary>
        [field: NonSerialized]
        public SurfaceFunction Function { get; set; }

        /// <summary>
        /// Displaced in place of <see cref="Source"/>. It is read where it is, so neither build nor
        /// dispose it while a background job uses it. It is not saved.
        /// </summary>
        [field: NonSerialized]
        public KilnMesh KilnSource { get; set; }

        /// <summary>Sets one of <see cref="Parameters"/>, in any letter case, adding it if it is new. Gives this description.</summary>
        public SurfaceDesc Set(string name, float value)
        {
            var parameter = new SurfaceParameter { Name = name, Value = value };
            Parameters ??= new List<SurfaceParameter>();
            // Of two with one name, the build takes the later.
            var index = Parameters.Count - 1;
            while (index >= 0 && !string.Equals(Parameters[index].Name, name, StringComparison.OrdinalIgnoreCase)) index--;
            if (index >= 0) Parameters[index] = parameter;
            else Parameters.Add(parameter);
            return this;
        }

        internal SurfaceDesc Copy()
        {
            var copy = (SurfaceDesc)MemberwiseClone();
            if (Parameters != null) copy.Parameters = new List<SurfaceParameter>(Parameters);
            return copy;
        }
    }

    /// <summary>A number that a formula can name.</summary>
    [Serializable]
    public struct SurfaceParameter
    {
        /// <summary>As the formula spells it.</summary>
        [Tooltip("As the formula spells it.")]
        public string Name;

        /// <summary>Finite.</summary>
        [Tooltip("The number that the name stands for.")]
        public float Value;
    }
}
