using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>A colour for the ground within a range of heights and of slopes. A new one covers it all.</summary>
    [Serializable]
    public sealed class ColorLayer
    {
        /// <summary>In sRGB.</summary>
        [Tooltip("The colour that it paints.")]
        public Color32 Color = new Color32(92, 140, 62, 255);

        /// <summary>As a share of the terrain's height. At 0 or below, there is no lower limit.</summary>
        [Tooltip("As a share of the terrain's height. At 0 there is no lower limit."), Range(0, 1)]
        public float MinHeight;

        /// <summary>At 1 or above, there is no upper limit.</summary>
        [Tooltip("As a share of the terrain's height. At 1 there is no upper limit."), Range(0, 1)]
        public float MaxHeight = 1;

        /// <summary>In degrees from level. At 0 or below, there is no lower limit.</summary>
        [Tooltip("In degrees from level."), Range(0, 90)]
        public float MinSlope;

        /// <summary>At 90 or above, there is no upper limit.</summary>
        [Tooltip("In degrees from level."), Range(0, 90)]
        public float MaxSlope = 90;

        /// <summary>The width of its soft edges, as a share of the height and of 90 degrees. From 0 to 1.</summary>
        [Tooltip("The width of its soft edges, as a share of the height and of 90 degrees."), Range(0, 1)]
        public float Blend = 0.05f;

        internal bool IsBlank =>
            (Color.r | Color.g | Color.b | Color.a) == 0 && (MinHeight, MaxHeight, MinSlope, MaxSlope, Blend) == default;

        /// <summary>A new list: sand low down, grass above it, rock high up and where it is steep, and snow on top.</summary>
        public static List<ColorLayer> Natural()
        {
            var rock = new Color32(122, 114, 106, 255);
            return new List<ColorLayer>
            {
                new ColorLayer { Color = new Color32(214, 198, 148, 255) },
                new ColorLayer { MinHeight = 0.36f },
                new ColorLayer { Color = rock, MinHeight = 0.6f },
                new ColorLayer { Color = rock, MinSlope = 38, Blend = 0.1f },
                new ColorLayer { Color = new Color32(244, 246, 250, 255), MinHeight = 0.67f, MaxSlope = 45 },
            };
        }

        internal ColorLayer Copy() => (ColorLayer)MemberwiseClone();
    }
}
