// URP's shadow, depth and normal passes.
#include "UniversalInput.hlsl"

// URP sets these for the light that casts the shadow.
float3 _LightDirection;
float3 _LightPosition;

struct KilnPixel
{
    float4 positionCS : SV_POSITION;
    float3 normalWS : TEXCOORD0;
#if defined(_ALPHATEST_ON)
    float4 tint : TEXCOORD1;
    float3 place : TEXCOORD2;
#endif
    UNITY_VERTEX_OUTPUT_STEREO
};

KilnPixel KilnStartPixel(KilnVertex input)
{
    KilnPixel output = (KilnPixel)0;
#if defined(_ALPHATEST_ON)
    output.tint = KilnTint(input.color, input.uv0, input.uv1, input.uv2);
    output.place = KilnPlace(input.uv0, input.uv2);
#endif
    return output;
}

void KilnCutOut(KilnPixel input)
{
#if defined(_ALPHATEST_ON)
    KilnSample(input.tint, input.place);
#endif
}

KilnPixel ShadowVertex(KilnVertex input)
{
    KilnPixel output = KilnStartPixel(input);
    UNITY_SETUP_INSTANCE_ID(input);
    float3 position = TransformObjectToWorld(input.position.xyz);
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
    float3 toLight = normalize(_LightPosition - position);
#else
    float3 toLight = _LightDirection;
#endif
    float3 biased = ApplyShadowBias(position, TransformObjectToWorldNormal(input.normal), toLight);
    float4 positionCS = TransformWorldToHClip(biased);
    // What lies before the near plane still casts a shadow.
#if UNITY_REVERSED_Z
    positionCS.z = min(positionCS.z, UNITY_NEAR_CLIP_VALUE);
#else
    positionCS.z = max(positionCS.z, UNITY_NEAR_CLIP_VALUE);
#endif
    output.positionCS = positionCS;
    return output;
}

half4 ShadowFragment(KilnPixel input) : SV_Target
{
    KilnCutOut(input);
    return 0;
}

KilnPixel DepthVertex(KilnVertex input)
{
    KilnPixel output = KilnStartPixel(input);
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    output.positionCS = TransformObjectToHClip(input.position.xyz);
    output.normalWS = TransformObjectToWorldNormal(input.normal);
    return output;
}

half4 DepthFragment(KilnPixel input) : SV_Target
{
    KilnCutOut(input);
    return input.positionCS.z;
}

half4 NormalFragment(KilnPixel input) : SV_Target
{
    KilnCutOut(input);
    float3 normal = normalize(input.normalWS);
#if defined(_GBUFFER_NORMALS_OCT)
    return half4(PackFloat2To888(saturate(PackNormalOctQuadEncode(normal) * 0.5 + 0.5)), 0);
#else
    return half4(normal, 0);
#endif
}
