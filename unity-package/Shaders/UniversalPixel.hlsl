// What URP's lit passes of both shaders share.
#include "UniversalInput.hlsl"

struct KilnPixel
{
    float4 positionCS : SV_POSITION;
#if defined(MESHKILN_PLASTIC)
    KilnMolding molding;
#else
    float4 tint : TEXCOORD0;
    float3 place : TEXCOORD1;
#endif
    float3 positionWS : TEXCOORD3;
    float3 normalWS : TEXCOORD4;
    float2 lightmapUv : TEXCOORD5;
    half4 vertexLightAndFog : TEXCOORD6;
    float4 shadowCoord : TEXCOORD7;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

KilnPixel ForwardVertex(KilnVertex input)
{
    KilnPixel output = (KilnPixel)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

    VertexPositionInputs positions = GetVertexPositionInputs(input.position.xyz);
    output.positionCS = positions.positionCS;
    output.positionWS = positions.positionWS;
    output.normalWS = TransformObjectToWorldNormal(input.normal);
#if defined(MESHKILN_PLASTIC)
    output.molding = KilnMold(input.position.xyz, input.color, input.uv0, input.uv1, input.uv2);
#else
    output.tint = KilnTint(input.color, input.uv0, input.uv1, input.uv2);
    output.place = KilnPlace(input.uv0, input.uv2);
#endif
    output.vertexLightAndFog.rgb = VertexLighting(output.positionWS, output.normalWS);
    output.vertexLightAndFog.a = ComputeFogFactor(output.positionCS.z);
#if defined(LIGHTMAP_ON)
    output.lightmapUv = input.uv1 * unity_LightmapST.xy + unity_LightmapST.zw;
#endif
#if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    output.shadowCoord = GetShadowCoord(positions);
#endif
    return output;
}

InputData KilnLightingInput(KilnPixel input)
{
    InputData data = (InputData)0;
    data.positionWS = input.positionWS;
    data.normalWS = NormalizeNormalPerPixel(input.normalWS);
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    data.vertexLighting = input.vertexLightAndFog.rgb;
    data.shadowMask = SAMPLE_SHADOWMASK(input.lightmapUv);
#if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    data.shadowCoord = input.shadowCoord;
#elif defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    data.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
#endif
#if defined(LIGHTMAP_ON)
    data.bakedGI = SAMPLE_GI(input.lightmapUv, half3(0, 0, 0), data.normalWS);
#else
    data.bakedGI = SampleSH(data.normalWS);
#endif
    return data;
}
