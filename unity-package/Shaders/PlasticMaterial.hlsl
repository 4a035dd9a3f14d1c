// Hands the properties of Meshkiln/Plastic and a mesh's vertices to Plastic.hlsl. It uses nothing
// of an engine but the macros CBUFFER_START and CBUFFER_END.
#ifndef MESHKILN_PLASTIC_MATERIAL_INCLUDED
#define MESHKILN_PLASTIC_MATERIAL_INCLUDED

#include "Plastic.hlsl"
#include "Vertex.hlsl"

CBUFFER_START(UnityPerMaterial)
    float4 _Color;
    float4 _MainTex_ST;
    float4 _SpeckColor;
    float _Finish;
    float _Metallic;
    float _Smoothness;
    float _Glow;
    float _Scattering;
    float _Waviness;
    float _SpeckShare;
    float _SpeckSize;
    float _LDrawUnit;
    float _VertexColors;
    float _Occlusion;
    float _DstBlend;
CBUFFER_END

// What a vertex hands to its pixels.
struct KilnMolding
{
    float4 tint : TEXCOORD0;
    // The place in the texture, the thickness and the occlusion.
    float4 uvAndBaked : TEXCOORD1;
    float3 place : TEXCOORD2;
};

KilnMolding KilnMold(float3 position, float4 color, float2 uv0, float2 uv1, float2 uv2)
{
    KilnMolding molding;
    molding.tint = _Color * KilnPaint(color, _VertexColors);
    molding.uvAndBaked = float4(uv0 * _MainTex_ST.xy + _MainTex_ST.zw, KilnOwnUv2(uv0, uv1, uv2));
    molding.place = position / max(_LDrawUnit, 1e-9);
    return molding;
}

// `texel` is the main texture at `molding.uvAndBaked.xy`.
Plastic KilnPlastic(KilnMolding molding, float4 texel, float3 normal, float3 toEye)
{
    PlasticMaterial material;
    material.finish = (int)(_Finish + 0.5);
    material.color = molding.tint * texel;
    material.color.a = _DstBlend > 0.0 ? material.color.a : 1.0;
    material.metallic = _Metallic;
    material.roughness = 1.0 - _Smoothness;
    material.glow = _Glow;
    material.scattering = _Scattering;
    material.waviness = _Waviness;
    material.speckColor = _SpeckColor.rgb;
    material.speckShare = _SpeckShare;
    material.speckSize = _SpeckSize;

    PlasticSpot spot;
    spot.place = molding.place;
    spot.normal = normal;
    spot.toEye = toEye;
    spot.thickness = molding.uvAndBaked.z;
    spot.occlusion = molding.uvAndBaked.w * _Occlusion;
    return PlasticAt(material, spot);
}

// For a lightmapper: the colour of bounced light. That of emitted light is this times _Glow.
float3 KilnBounce(KilnMolding molding, float4 texel)
{
    return lerp(molding.tint.rgb * texel.rgb, _SpeckColor.rgb, (int)(_Finish + 0.5) == PLASTIC_SPECKLE ? _SpeckShare : 0.0);
}

#endif
