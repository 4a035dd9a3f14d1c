using Meshkiln.Native;

namespace Meshkiln
{
    /// <summary>How a mesh lies in its lightmap. It is all zeros if no triangle has an area.</summary>
    public readonly struct LightmapAtlas
    {
        /// <summary>The connected pieces.</summary>
        public int ChartCount { get; }

        /// <summary>The share of the lightmap that triangles cover, from 0 to 1.</summary>
        public float Fill { get; }

        /// <summary>Texels to a metre, at <see cref="Resolution"/>.</summary>
        public float TexelsPerMeter { get; }

        /// <summary>
        /// The texels a side at which the padding holds. It is more than was asked for, with a warning,
        /// if that had no room for so many charts.
        /// </summary>
        public int Resolution { get; }

        internal LightmapAtlas(in mk_atlas native) =>
            (ChartCount, Fill, TexelsPerMeter, Resolution) =
                ((int)native.chart_count, native.fill, native.texels_per_meter, (int)native.resolution);
    }
}
