// What every URP pass starts from. Meshkiln/Plastic defines MESHKILN_PLASTIC, and Meshkiln/Lit does not.
#ifndef MESHKILN_UNIVERSAL_INPUT_INCLUDED
#define MESHKILN_UNIVERSAL_INPUT_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

TEXTURE2D(_MainTex);
SAMPLER(sampler_MainTex);

struct KilnVertex
{
    float4 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

#if defined(MESHKILN_PLASTIC)
#include "PlasticMaterial.hlsl"

float4 KilnTexel(KilnMolding molding)
{
    return SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, molding.uvAndBaked.xy);
}
#else
#include "Surface.hlsl"

TEXTURE2D_ARRAY(_Blocks);
SAMPLER(sampler_Blocks);

// It discards the pixel in a cut-out's hole.
KilnSurface KilnSample(float4 tint, float3 place)
{
    float4 mainTexel = SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, KilnMainUv(place));
    float3 inAtlas = KilnAtlasPlace(place);
    if (KilnHasAtlas()) mainTexel = SAMPLE_TEXTURE2D_LOD(_MainTex, sampler_MainTex, inAtlas.xy, inAtlas.z);
    float4 blockTexel = SAMPLE_TEXTURE2D_ARRAY(_Blocks, sampler_Blocks, place.xy, place.z);
    KilnSurface surface = KilnShade(tint, mainTexel, blockTexel);
#if defined(_ALPHATEST_ON)
    clip(surface.margin);
#endif
    return surface;
}
#endif

#endif
