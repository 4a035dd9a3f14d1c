// It has no material keywords: the finish is a number, so one set of variants draws all nine.
Shader "Meshkiln/Plastic"
{
    Properties
    {
        [MainColor] _Color ("Color", Color) = (1, 1, 1, 1)
        [MainTexture] _MainTex ("Texture", 2D) = "white" {}
        [Enum(Meshkiln.MaterialFinish)] _Finish ("Finish", Float) = 0
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Smoothness ("Smoothness", Range(0, 1)) = 0.75
        _Glow ("Glow", Range(0, 8)) = 0
        _Scattering ("Scattering", Range(0, 2)) = 1
        _Waviness ("Waviness", Range(0, 4)) = 1
        _SpeckColor ("Speck Color", Color) = (1, 1, 1, 1)
        _SpeckShare ("Speck Share", Range(0, 1)) = 0.2
        _SpeckSize ("Speck Size", Float) = 1
        _LDrawUnit ("LDraw Unit", Float) = 0.0004
        _VertexColors ("Vertex Colors", Range(0, 1)) = 1
        _Occlusion ("Occlusion", Range(0, 1)) = 1
        [HideInInspector] _DstBlend ("Destination Blend", Float) = 0
        [HideInInspector] _ZWrite ("Depth Write", Float) = 1
    }

    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal": "14.0" }
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }

        Pass
        {
            Name "Forward"
            // The deferred renderer draws such a pass too.
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend One [_DstBlend]
            ZWrite [_ZWrite]

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex ForwardVertex
            #pragma fragment ForwardFragment
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
            #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
            #pragma multi_compile_fragment _ _LIGHT_COOKIES
            #pragma multi_compile _ _LIGHT_LAYERS
            #if UNITY_VERSION >= 60010000
                #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
                #pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS
            #else
                #pragma multi_compile _ _FORWARD_PLUS
            #endif
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
            #pragma multi_compile _ LIGHTMAP_ON
            #pragma multi_compile _ DIRLIGHTMAP_COMBINED
            #pragma multi_compile _ LIGHTMAP_SHADOW_MIXING
            #pragma multi_compile _ SHADOWS_SHADOWMASK
            #pragma multi_compile_fog
            #pragma multi_compile_instancing
            #pragma instancing_options renderinglayer
            #define MESHKILN_PLASTIC
            #include "UniversalPlastic.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex ShadowVertex
            #pragma fragment ShadowFragment
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #pragma multi_compile_instancing
            #define MESHKILN_PLASTIC
            #include "UniversalDepth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex DepthVertex
            #pragma fragment DepthFragment
            #pragma multi_compile_instancing
            #define MESHKILN_PLASTIC
            #include "UniversalDepth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex DepthVertex
            #pragma fragment NormalFragment
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #pragma multi_compile_instancing
            #define MESHKILN_PLASTIC
            #include "UniversalDepth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex KilnMetaVertex
            #pragma fragment KilnMetaFragment
            #define MESHKILN_PLASTIC
            #include "UniversalMeta.hlsl"
            ENDHLSL
        }
    }

    // Built-in. The deferred path draws it forward.
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "ForwardBase" }
            Blend One [_DstBlend]
            ZWrite [_ZWrite]

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex ForwardVertex
            #pragma fragment BaseFragment
            #pragma multi_compile_fwdbase nodynlightmap
            #pragma multi_compile_fog
            #pragma multi_compile_instancing
            #include "BuiltInPlastic.hlsl"
            ENDCG
        }

        Pass
        {
            Name "ForwardAdd"
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex ForwardVertex
            #pragma fragment AddFragment
            #pragma multi_compile_fwdadd_fullshadows
            #pragma multi_compile_fog
            #pragma multi_compile_instancing
            #include "BuiltInPlastic.hlsl"
            ENDCG
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex ShadowVertex
            #pragma fragment ShadowFragment
            #pragma multi_compile_shadowcaster
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            struct KilnPixel
            {
                V2F_SHADOW_CASTER;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            KilnPixel ShadowVertex(appdata_base v)
            {
                KilnPixel output;
                UNITY_SETUP_INSTANCE_ID(v);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(output)
                return output;
            }

            float4 ShadowFragment(KilnPixel pixel) : SV_Target
            {
                SHADOW_CASTER_FRAGMENT(pixel)
            }
            ENDCG
        }

        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex MetaVertex
            #pragma fragment MetaFragment
            #include "UnityCG.cginc"
            #include "UnityMetaPass.cginc"
            #include "PlasticMaterial.hlsl"

            sampler2D _MainTex;

            struct KilnPixel
            {
                float4 pos : SV_POSITION;
                KilnMolding molding;
            };

            KilnPixel MetaVertex(appdata_full v)
            {
                KilnPixel output;
                output.pos = UnityMetaVertexPosition(v.vertex, v.texcoord1.xy, v.texcoord2.xy, unity_LightmapST, unity_DynamicLightmapST);
                output.molding = KilnMold(v.vertex.xyz, v.color, v.texcoord.xy, v.texcoord1.xy, v.texcoord2.xy);
                return output;
            }

            half4 MetaFragment(KilnPixel pixel) : SV_Target
            {
                UnityMetaInput meta;
                UNITY_INITIALIZE_OUTPUT(UnityMetaInput, meta);
                meta.Albedo = KilnBounce(pixel.molding, tex2D(_MainTex, pixel.molding.uvAndBaked.xy));
                meta.Emission = meta.Albedo * _Glow;
                return UnityMetaFragment(meta);
            }
            ENDCG
        }
    }

    Fallback Off
}
