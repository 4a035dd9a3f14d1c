using System;
using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The lightmap that a mesh is unwrapped for.</summary>
    [Serializable]
    public sealed class UnwrapDesc
    {
        /// <summary>Texels along each side.</summary>
        [Tooltip("Texels along each side of the mesh's share of the lightmap."), Range(16, 16384)]
        public int Resolution = 1024;

        /// <summary>The least gap between two charts, in texels. With 2, bilinear filtering never mixes them.</summary>
        [Tooltip("The least gap between two charts, in texels."), Range(0, 64)]
        public float Padding = 2;

        /// <summary>An edge is a seam if the normals on its two sides differ by more degrees than this.</summary>
        [Tooltip("An edge is a seam if the normals on its two sides differ by more degrees than this."), Range(0, 180)]
        public float HardAngle = 40;

        /// <summary>
        /// Above 0, a mesh gets the least resolution that holds so many texels to a metre,
        /// if that is no more than <see cref="Resolution"/>.
        /// </summary>
        [Tooltip("Above 0, each mesh is padded for this density, up to Resolution. Use the scene's Lightmap Resolution."), Min(0)]
        public float TexelsPerMeter;

        internal UnwrapDesc Copy() => (UnwrapDesc)MemberwiseClone();

        internal unsafe mk_unwrap_desc ToNative()
        {
            mk_unwrap_desc native;
            NativeMethods.mk_unwrap_desc_init(&native, (nuint)sizeof(mk_unwrap_desc));
            native.resolution = Resolution;
            native.padding = Padding;
            native.hard_angle = HardAngle;
            native.texels_per_meter = TexelsPerMeter;
            return native;
        }
    }
}
