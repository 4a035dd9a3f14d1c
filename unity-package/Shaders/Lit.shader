// Its one material keyword is the cut-out, since a shader that may discard loses early depth tests.
// Resources has a material with it and one without, so a build holds every look that a script can give.
Shader "Meshkiln/Lit"
{
    Properties
    {
        [MainColor] _Color ("Color", Color) = (1, 1, 1, 1)
        [MainTexture] _MainTex ("Texture", 2D) = "white" {}
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Smoothness ("Smoothness", Range(0, 1)) = 0.25
        _Glow ("Glow", Range(0, 8)) = 0
        _VertexColors ("Vertex Colors", Range(0, 1)) = 1
        _Occlusion ("Occlusion", Range(0, 1)) = 1
        [ToggleUI] _UseBlocks ("Use Block Textures", Float) = 0
        [NoScaleOffset] _Blocks ("Block Textures", 2DArray) = "" {}
        _AtlasColumns ("Atlas Columns", Float) = 0
        _AtlasRows ("Atlas Rows", Float) = 0
        [Toggle(_ALPHATEST_ON)] _AlphaClip ("Cut Out", Float) = 0
        _Cutoff ("Cut Below", Range(0, 1)) = 0.5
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
            #pragma shader_feature_local _ALPHATEST_ON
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
            #include "UniversalForward.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma target 3.5
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma vertex ShadowVertex
            #pragma fragment ShadowFragment
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #pragma multi_compile_instancing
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
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma vertex DepthVertex
            #pragma fragment DepthFragment
            #pragma multi_compile_instancing
            #include "UniversalDepth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }

            HLSLPROGRAM
            #pragma target 3.5
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma vertex DepthVertex
            #pragma fragment NormalFragment
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #pragma multi_compile_instancing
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
            #pragma shader_feature_local _ALPHATEST_ON
            #pragma vertex KilnMetaVertex
            #pragma fragment KilnMetaFragment
            #include "UniversalMeta.hlsl"
            ENDHLSL
        }
    }

    // Built-in. Unity makes the forward, deferred, shadow and Meta passes from this.
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Blend One [_DstBlend]
        ZWrite [_ZWrite]

        CGPROGRAM
        #pragma target 3.5
        #pragma surface Shade Standard vertex:Prepare addshadow fullforwardshadows keepalpha nodynlightmap
        #pragma shader_feature_local _ALPHATEST_ON
        #include "Surface.hlsl"

        sampler2D _MainTex;
        UNITY_DECLARE_TEX2DARRAY(_Blocks);

        struct Input
        {
            float4 tint;
            float3 place;
        };

        void Prepare(inout appdata_full v, out Input o)
        {
            UNITY_INITIALIZE_OUTPUT(Input, o);
            o.tint = KilnTint(v.color, v.texcoord.xy, v.texcoord1.xy, v.texcoord2.xy);
            o.place = KilnPlace(v.texcoord.xy, v.texcoord2.xy);
        }

        void Shade(Input IN, inout SurfaceOutputStandard o)
        {
            float4 mainTexel = tex2D(_MainTex, KilnMainUv(IN.place));
            float3 inAtlas = KilnAtlasPlace(IN.place);
            if (KilnHasAtlas()) mainTexel = tex2Dlod(_MainTex, float4(inAtlas.xy, 0, inAtlas.z));
            KilnSurface look = KilnShade(IN.tint, mainTexel, UNITY_SAMPLE_TEX2DARRAY(_Blocks, IN.place));
        #ifdef _ALPHATEST_ON
            clip(look.margin);
        #endif
            o.Albedo = look.albedo;
            o.Emission = look.emission;
            o.Alpha = look.alpha;
            o.Metallic = look.metallic;
            o.Smoothness = look.smoothness;
        }
        ENDCG
    }

    Fallback Off
}
