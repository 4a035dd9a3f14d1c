using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln
{
    /// <summary>
    /// The package's materials, and copies of them in a file's colours. They lie in Resources and
    /// their copies keep their keywords, so a build has every shader variant that they need.
    /// </summary>
    static class StockMaterial
    {
        const string Lit = "Meshkiln/Lit", Glass = "Meshkiln/Glass";
        const string HdLit = "Meshkiln/HDRP/Lit", HdGlass = "Meshkiln/HDRP/Glass";
        const string HdPalette = "Meshkiln/HDRP/Palette", HdPaletteGlass = "Meshkiln/HDRP/PaletteGlass";
        const string Cutout = "Meshkiln/Cutout", HdCutout = "Meshkiln/HDRP/Cutout";

        const string Plastic = "Meshkiln/Plastic", PlasticGlass = "Meshkiln/PlasticGlass";
        const string HdCoated = "Meshkiln/HDRP/Coated", HdPearl = "Meshkiln/HDRP/Pearl", HdGlitter = "Meshkiln/HDRP/Glitter";

        // Beside each lies a Glow, which nothing loads: it puts that variant of the stock shader in a build.
        const string StandardGlass = "Meshkiln/Standard/Glass", UniversalGlass = "Meshkiln/URP/Glass";

        /// <summary>LDraw's glowing colours are all but opaque. Blended, they would show their insides.</summary>
        const byte LeastAlphaOfOpaqueGlow = 240;

        /// <summary>What <see cref="Create"/> copies. An importer that calls it must depend on these.</summary>
        public static IEnumerable<string> AssetPaths =>
            new[] { Lit, Glass, Plastic, PlasticGlass, HdLit, HdGlass, HdCoated, HdPearl, HdGlitter, StandardGlass, UniversalGlass }
                .Select(path => $"Packages/com.meshkiln.meshkiln/Resources/{path}.mat");

        /// <summary>The asset that shows vertex colours.</summary>
        public static Material Plain => Load(IsHighDefinition ? HdPalette : Lit);

        /// <summary>Found by name, so that the package need not depend on HDRP.</summary>
        public static bool IsHighDefinition
        {
            get
            {
                var pipeline = GraphicsSettings.currentRenderPipeline;
                for (var type = pipeline != null ? pipeline.GetType() : null; type != null; type = type.BaseType)
                    if (type.Name == "HDRenderPipelineAsset") return true;
                return false;
            }
        }

        /// <summary>The asset for a kind of block. HDRP's show either a texture or the vertex colours.</summary>
        public static Material For(BlockKind kind, bool isTextured) => Load(kind switch
        {
            BlockKind.Transparent => !IsHighDefinition ? Glass : isTextured ? HdGlass : HdPaletteGlass,
            BlockKind.Cutout => !IsHighDefinition ? Cutout : isTextured ? HdCutout : HdPalette,
            _ => !IsHighDefinition ? Lit : isTextured ? HdLit : HdPalette,
        });

        /// <summary>Whether it is <see cref="Plain"/> of any pipeline, or what Unity gives a new cube.</summary>
        public static bool IsDefault(Material material)
        {
            var pipeline = GraphicsSettings.currentRenderPipeline;
            return material == Load(Lit) || material == Resources.Load<Material>(HdPalette)
                || material.name == "Default-Material"
                || (pipeline != null && material == pipeline.defaultMaterial);
        }

        /// <summary>
        /// A new material in a file's colour and finish. Of <paramref name="template"/>, a see-through
        /// one takes only the choice of shader, as a build would lack its transparent variant.
        /// </summary>
        public static Material Create(Material template, SceneMaterial look, Texture texture)
        {
            var isClear = look.Color.a < (look.Finish == MaterialFinish.Glow ? LeastAlphaOfOpaqueGlow : byte.MaxValue);
            if (isClear) template = Load(ClearFor(look, template));
            else if (template == null) template = Load(OpaqueFor(look));
            var material = new Material(template) { name = look.Name, color = look.Color };
            // A template's tiling would move the UVs off their print, or onto another colour of the palette.
            if (texture != null)
                (material.mainTexture, material.mainTextureScale, material.mainTextureOffset) = (texture, Vector2.one, Vector2.zero);
            // A flattened scene has the colour in its vertices too, and it must count only once.
            SetIfThere(material, "_VertexColors", 0);
            SetIfThere(material, "_Metallic", look.Metallic);
            SetIfThere(material, "_Smoothness", 1 - look.Roughness);
            SetIfThere(material, "_Glossiness", 1 - look.Roughness);
            if (material.HasProperty("_Finish") && material.HasProperty("_LDrawUnit")) MakePlastic(material, look);
            else if (look.Finish == MaterialFinish.Speckle && texture == null) material.color = MeanColor(look);
            // The stock shaders' glass has no glowing variant in a build.
            if (look.Emission > 0 && !(isClear && material.HasProperty("_EmissionMap"))) MakeGlow(material, look, texture);
            return material;
        }

        static string OpaqueFor(SceneMaterial look)
        {
            if (look.LDrawUnit == 0) return IsHighDefinition ? HdLit : Lit;
            if (!IsHighDefinition) return Plastic;
            return look.Finish switch
            {
                MaterialFinish.Metal or MaterialFinish.Speckle => HdCoated,
                MaterialFinish.Pearl or MaterialFinish.Glitter => HdPearl,
                _ => HdLit,
            };
        }

        static string ClearFor(SceneMaterial look, Material template)
        {
            if (IsHighDefinition) return look.Finish is MaterialFinish.Glitter or MaterialFinish.Pearl ? HdGlitter : HdGlass;
            return (template != null ? template.shader.name : null) switch
            {
                "Standard" => StandardGlass,
                "Universal Render Pipeline/Lit" => UniversalGlass,
                "Meshkiln/Lit" => Glass,
                _ => look.LDrawUnit > 0 ? PlasticGlass : Glass,
            };
        }

        static void MakePlastic(Material material, SceneMaterial look)
        {
            material.SetFloat("_Finish", (float)look.Finish);
            material.SetColor("_SpeckColor", look.SpeckColor);
            material.SetFloat("_SpeckShare", look.SpeckShare);
            material.SetFloat("_SpeckSize", look.SpeckSize);
            if (look.LDrawUnit > 0) material.SetFloat("_LDrawUnit", look.LDrawUnit);
        }

        /// <summary>What specks and their ground come to from afar. Squares stand for linear light.</summary>
        static Color MeanColor(SceneMaterial look)
        {
            Color ground = look.Color, speck = look.SpeckColor;
            float Mix(float a, float b) => MathF.Sqrt(Mathf.Lerp(a * a, b * b, look.SpeckShare));
            return new Color(Mix(ground.r, speck.r), Mix(ground.g, speck.g), Mix(ground.b, speck.b), ground.a);
        }

        static void MakeGlow(Material material, SceneMaterial look, Texture texture)
        {
            if (material.HasProperty("_Glow"))
            {
                material.SetFloat("_Glow", look.Emission);
            }
            else if (material.HasProperty("_EmissiveColor"))
            {
                // HDRP. With a weight of 0, it is as bright at any exposure.
                material.SetColor("_EmissiveColor", new Color(1, 1, 1, 1) * look.Emission);
                SetIfThere(material, "_AlbedoAffectEmissive", 1);
                SetIfThere(material, "_EmissiveExposureWeight", 0);
            }
            else if (material.HasProperty("_EmissionMap") && material.HasProperty("_EmissionColor"))
            {
                material.EnableKeyword("_EMISSION");
                // The Editor turns the keyword off again while the flags say that it is black.
                material.globalIlluminationFlags = MaterialGlobalIlluminationFlags.BakedEmissive;
                material.SetColor("_EmissionColor", (Color)look.Color * look.Emission);
                material.SetTexture("_EmissionMap", texture);
            }
        }

        static void SetIfThere(Material material, string property, float value)
        {
            if (material.HasProperty(property)) material.SetFloat(property, value);
        }

        static Material Load(string path)
        {
            var material = Resources.Load<Material>(path);
            if (material != null) return material;
            throw new MeshkilnException(
                ErrorCode.IO, $"the package's Resources/{path}.mat is missing. Reimport the package");
        }
    }
}
