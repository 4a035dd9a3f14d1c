// URP's pass for the lightmapper, which takes the colour of bounced and emitted light from it.
#include "UniversalInput.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MetaInput.hlsl"

struct KilnPixel
{
    float4 positionCS : SV_POSITION;
#if defined(MESHKILN_PLASTIC)
    KilnMolding molding;
#else
    float4 tint : TEXCOORD0;
    float3 place : TEXCOORD1;
#endif
};

KilnPixel KilnMetaVertex(KilnVertex input)
{
    KilnPixel output;
    output.positionCS = UnityMetaVertexPosition(input.position.xyz, input.uv1, input.uv2);
#if defined(MESHKILN_PLASTIC)
    output.molding = KilnMold(input.position.xyz, input.color, input.uv0, input.uv1, input.uv2);
#else
    output.tint = KilnTint(input.color, input.uv0, input.uv1, input.uv2);
    output.place = KilnPlace(input.uv0, input.uv2);
#endif
    return output;
}

half4 KilnMetaFragment(KilnPixel input) : SV_Target
{
    MetaInput meta = (MetaInput)0;
#if defined(MESHKILN_PLASTIC)
    meta.Albedo = KilnBounce(input.molding, KilnTexel(input.molding));
    meta.Emission = meta.Albedo * _Glow;
#else
    KilnSurface surface = KilnSample(input.tint, input.place);
    meta.Albedo = surface.albedo;
    meta.Emission = surface.emission;
#endif
    return UnityMetaFragment(meta);
}
