using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>Finds the LDraw colour that a part shows.</summary>
    sealed class NearestColor
    {
        readonly LDrawLibrary library;
        readonly Dictionary<Material, int?> known = new Dictionary<Material, int?>();
        LDrawColor[] colors;

        /// <summary>Null is the built-in colours.</summary>
        public NearestColor(LDrawLibrary library) => this.library = library;

        /// <summary>Without what Unity adds to the name of a renderer's own copy.</summary>
        public static string NameOf(Material material) => material.name.Replace(" (Instance)", "");

        public static bool TryRead(Material material, out Color32 color)
        {
            var hasColor = material.HasProperty("_Color") || material.HasProperty("_BaseColor");
            color = hasColor ? (Color32)material.color : default;
            return hasColor;
        }

        /// <summary>One that has no colour shows any.</summary>
        public static bool Shows(Material material, Color32 color) => !TryRead(material, out var shown) || Distance(shown, color) == 0;

        public int Of(KilnPart part)
        {
            var material = part.UsersMaterial;
            if (material == null) return part.Color;
            if (!known.TryGetValue(material, out var code)) known[material] = code = Find(material);
            return code ?? part.Color;
        }

        /// <summary>The eye is most alive to green. No hue makes up for a wrong opacity.</summary>
        static int Distance(Color32 a, Color32 b)
        {
            var (red, green, blue) = (a.r - b.r, a.g - b.g, a.b - b.b);
            return 3 * red * red + 4 * green * green + 2 * blue * blue + (a.a < 255 == b.a < 255 ? 0 : 1 << 20);
        }

        int? Find(Material material)
        {
            if (colors == null)
            {
                using var builtIn = library == null ? LDrawLibrary.OpenBuiltIn() : null;
                colors = (library ?? builtIn).GetColors();
            }
            var name = NameOf(material);
            var named = colors.FirstOrDefault(it => it.Material.Name == name && Shows(material, it.Material.Color));
            if (named != null || !TryRead(material, out var color)) return named?.Code;
            return colors.Where(it => it.Material.Finish <= MaterialFinish.Transparent && it.Code is not (16 or 24))
                .OrderBy(it => Distance(it.Material.Color, color)).FirstOrDefault()?.Code;
        }
    }
}
