using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public sealed class Shader : Object
    {
        // Of the stock shaders, these list what the package and its materials touch.
        internal static readonly Shader Standard = new Shader(
            "Standard", "_Color _MainTex _Metallic _Glossiness _EmissionColor _EmissionMap _Mode _SrcBlend _DstBlend _ZWrite",
            "_EMISSION _ALPHAPREMULTIPLY_ON");

        internal static readonly Shader UniversalLit = new Shader(
            "Universal Render Pipeline/Lit",
            "_BaseColor _BaseMap _Metallic _Smoothness _Glossiness _EmissionColor _EmissionMap _Surface _SrcBlend _DstBlend "
            + "_DstBlendAlpha _BlendModePreserveSpecular _ZWrite",
            "_EMISSION _ALPHAPREMULTIPLY_ON _SURFACE_TYPE_TRANSPARENT");

        internal static readonly Shader HighDefinitionLit = new Shader(
            "HDRP/Lit",
            "_BaseColor _BaseColorMap _Metallic _Smoothness _EmissiveColor _EmissionColor _AlbedoAffectEmissive "
            + "_EmissiveExposureWeight _SurfaceType _DstBlend _AlphaDstBlend _ZWrite _ZTestDepthEqualForOpaque "
            + "_UVBase _UVMappingMask _StencilRefDepth _StencilRefGBuffer _StencilRefMV _StencilWriteMask "
            + "_StencilWriteMaskGBuffer _StencilWriteMaskMV _AlphaCutoffEnable _ZTestGBuffer "
            + "_MaterialID _CoatMask _IridescenceMask _IridescenceThickness",
            "_SURFACE_TYPE_TRANSPARENT _ENABLE_FOG_ON_TRANSPARENT _DISABLE_SSR_TRANSPARENT "
            + "_NORMALMAP_TANGENT_SPACE _REQUIRE_UV3 _ALPHATEST_ON _MATERIAL_FEATURE_CLEAR_COAT _MATERIAL_FEATURE_IRIDESCENCE");

        internal static readonly Shader Unlit = new Shader("Unlit/Color", "_Color _MainTex", "");

        /// <summary>The main colour is the first, and the main texture the second.</summary>
        internal readonly string[] Properties;

        internal readonly string[] Keywords;
        internal readonly Dictionary<string, object> Defaults = new Dictionary<string, object>();

        Shader(string name, string properties, string keywords) =>
            (this.name, Properties, Keywords) = (name, properties.Split(' '), keywords.Split(' '));

        public static Shader Find(string name) => name == "Standard" ? Standard : null;

        internal static Shader Read(string path)
        {
            var text = File.ReadAllText(path);
            Match[] All(string pattern) => Regex.Matches(text, pattern).Cast<Match>().ToArray();
            var properties = All(@"(_\w+) \(""[^""]*"", .*\) = (.*)");
            var shader = new Shader(
                All(@"Shader ""(.*)""").Single().Groups[1].Value,
                string.Join(" ", properties.Select(it => it.Groups[1].Value)),
                string.Join(" ", All(@"#pragma shader_feature\w* (.*)").Select(it => it.Groups[1].Value)));
            foreach (var property in properties.Where(it => char.IsDigit(it.Groups[2].Value[0])))
                shader.Defaults[property.Groups[1].Value] = Resources.Number(property.Groups[2].Value);
            return shader;
        }
    }
}
