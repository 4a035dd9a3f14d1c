using Meshkiln.Native;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>What a material's numbers stand for.</summary>
    public enum MaterialFinish
    {
        /// <summary>Plain and opaque.</summary>
        Solid = 0,

        /// <summary>See-through.</summary>
        Transparent = 1,

        /// <summary>A mirror.</summary>
        Chrome = 2,

        /// <summary>Metallic paint.</summary>
        Metal = 3,

        /// <summary>With a soft sheen.</summary>
        Pearl = 4,

        /// <summary>Dull.</summary>
        Rubber = 5,

        /// <summary>See-through, with specks inside.</summary>
        Glitter = 6,

        /// <summary>With specks on its surface.</summary>
        Speckle = 7,

        /// <summary>It glows in the dark.</summary>
        Glow = 8,
    }

    /// <summary>How a surface of a scene looks.</summary>
    public sealed class SceneMaterial
    {
        internal unsafe SceneMaterial(mk_material* material)
        {
            Name = Utf8.Read(material->name);
            Color = *(Color32*)material->color;
            Texture = material->texture;
            (Metallic, Roughness, Emission) = (material->metallic, material->roughness, material->emission);
            Finish = (MaterialFinish)material->finish;
            (SpeckColor, SpeckShare) = (*(Color32*)material->speck_color, material->speck_share);
            (SpeckSize, LDrawUnit) = (material->speck_size, material->ldraw_unit);
        }

        /// <summary>Its name in the file.</summary>
        public string Name { get; }

        /// <summary>In sRGB. An alpha below 255 is see-through.</summary>
        public Color32 Color { get; }

        /// <summary>The index of a texture that is read at UV0 and multiplies the colour, or -1.</summary>
        public int Texture { get; }

        /// <summary>From 0 to 1.</summary>
        public float Metallic { get; }

        /// <summary>From 0, a mirror, to 1.</summary>
        public float Roughness { get; }

        /// <summary>The share of its colour that it gives off in the dark, from 0 to 1.</summary>
        public float Emission { get; }

        /// <summary>The kind of surface, by which to pick a material of your own.</summary>
        public MaterialFinish Finish { get; }

        /// <summary>The colour of the specks in glitter or speckle, in sRGB.</summary>
        public Color32 SpeckColor { get; }

        /// <summary>The share of the surface that the specks cover, from 0 to 1.</summary>
        public float SpeckShare { get; }

        /// <summary>How wide the specks are, in LDraw units.</summary>
        public float SpeckSize { get; }

        /// <summary>For the plastic of a brick, the metres in an LDraw unit. Otherwise 0.</summary>
        public float LDrawUnit { get; }
    }
}
