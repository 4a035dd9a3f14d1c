#define SAMPLE_SHADOWMASK(uv) half4(uv, uv);
#define SAMPLE_GI(lightmapUv, sh, normalWS) (lightmapUv.x * sh * normalWS)
#define MAX_VISIBLE_LIGHTS 32
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 2u
#if defined(_FORWARD_PLUS)
#define USE_FORWARD_PLUS 1
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK if (lightIndex == 1) continue;
#elif defined(_CLUSTER_LIGHT_LOOP)
#define USE_CLUSTER_LIGHT_LOOP 1
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK if (lightIndex == 1) continue;
#endif
#define LIGHT_LOOP_BEGIN(count) { for (uint lightIndex = inputData.positionWS.x; lightIndex < count; lightIndex++) {
#define LIGHT_LOOP_END } }

struct Light { half3 direction, color; float distanceAttenuation; half shadowAttenuation; uint layerMask; };
struct AmbientOcclusionFactor { half indirectAmbientOcclusion, directAmbientOcclusion; };
struct SurfaceData { half3 albedo, normalTS, emission; half metallic, smoothness, occlusion, alpha; };

half3 SampleSH(half3 normalWS) { return 0; }
half3 VertexLighting(float3 positionWS, half3 normalWS) { return 0; }
float4 GetShadowCoord(VertexPositionInputs vertexInput) { return 0; }
float4 TransformWorldToShadowCoord(float3 positionWS) { return 0; }
float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 lightDirection) { return 0; }
half4 CalculateShadowMask(InputData inputData) { return 0; }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screenUV, half occlusion) { return (AmbientOcclusionFactor)0; }
Light GetMainLight(InputData inputData, half4 shadowMask, AmbientOcclusionFactor aoFactor) { return (Light)0; }
Light GetAdditionalLight(uint i, InputData inputData, half4 shadowMask, AmbientOcclusionFactor aoFactor) { return (Light)0; }
int GetAdditionalLightsCount() { return 0; }
bool IsMatchingLightLayer(uint lightLayers, uint renderingLayers) { return true; }
void MixRealtimeAndBakedGI(inout Light light, half3 normalWS, inout half3 bakedGI) {}
half3 GlossyEnvironmentReflection(half3 mirrored, float3 positionWS, half roughness, half occlusion, float2 screenUV) { return 0; }
half4 UniversalFragmentPBR(InputData inputData, SurfaceData surfaceData) { return 0; }
