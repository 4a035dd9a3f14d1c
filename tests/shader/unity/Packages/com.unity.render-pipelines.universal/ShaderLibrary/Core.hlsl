#include "Common.hlsl"
#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define SAMPLER(name) SamplerState name
#define SAMPLE_TEXTURE2D(image, state, uv) image.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(image, state, uv, level) image.SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_ARRAY(image, state, uv, layer) image.Sample(state, float3(uv, layer))
#define UNITY_NEAR_CLIP_VALUE 1.0

struct VertexPositionInputs { float3 positionWS; float4 positionCS; };
struct InputData
{
    float3 positionWS;
    half3 normalWS, viewDirectionWS, vertexLighting, bakedGI;
    float4 shadowCoord;
    float2 normalizedScreenSpaceUV;
    half4 shadowMask;
};

VertexPositionInputs GetVertexPositionInputs(float3 positionOS) { return (VertexPositionInputs)0; }
float3 TransformObjectToWorld(float3 positionOS) { return 0; }
float3 TransformObjectToWorldNormal(float3 normalOS) { return 0; }
float4 TransformObjectToHClip(float3 positionOS) { return 0; }
float4 TransformWorldToHClip(float3 positionWS) { return 0; }
float3 NormalizeNormalPerPixel(float3 normalWS) { return 0; }
half3 GetWorldSpaceNormalizeViewDir(float3 positionWS) { return 0; }
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return 0; }
uint GetMeshRenderingLayer() { return 0; }
half ComputeFogFactor(float zPositionCS) { return 0; }
half InitializeInputDataFog(float4 positionWS, half vertFogFactor) { return 0; }
half3 MixFog(half3 fragColor, half fogFactor) { return 0; }
half3 MixFogColor(half3 fragColor, half3 fogColor, half fogFactor) { return 0; }
float2 PackNormalOctQuadEncode(float3 n) { return 0; }
half3 PackFloat2To888(float2 f) { return 0; }
