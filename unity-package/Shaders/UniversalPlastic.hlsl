// URP's lit pass of Meshkiln/Plastic.
#include "UniversalPixel.hlsl"

float3 KilnInLight(Plastic plastic, Light light)
{
#if defined(_LIGHT_LAYERS)
    if (!IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer())) return 0;
#endif
    float3 unshadowed = light.color * light.distanceAttenuation;
    return PlasticInLight(plastic, light.direction, unshadowed * light.shadowAttenuation, unshadowed);
}

half4 ForwardFragment(KilnPixel input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);

    // LIGHT_LOOP_BEGIN knows it by this name.
    InputData inputData = KilnLightingInput(input);
    Plastic plastic = KilnPlastic(input.molding, KilnTexel(input.molding), inputData.normalWS, inputData.viewDirectionWS);
    half4 shadowMask = CalculateShadowMask(inputData);
    AmbientOcclusionFactor onScreen = CreateAmbientOcclusionFactor(inputData.normalizedScreenSpaceUV, 1.0);
    // Under glass, the screen's occlusion is that of what lies behind.
    if (_DstBlend > 0.0) onScreen.directAmbientOcclusion = onScreen.indirectAmbientOcclusion = 1.0;
    Light mainLight = GetMainLight(inputData, shadowMask, onScreen);
    MixRealtimeAndBakedGI(mainLight, inputData.normalWS, inputData.bakedGI);

    half openness = onScreen.indirectAmbientOcclusion;
    half3 reflection = GlossyEnvironmentReflection(
        plastic.mirrored, inputData.positionWS, plastic.roughness, openness, inputData.normalizedScreenSpaceUV);
    float3 color = PlasticInAmbient(plastic, inputData.bakedGI * openness + inputData.vertexLighting, reflection);
    color += KilnInLight(plastic, mainLight);

#if defined(_ADDITIONAL_LIGHTS)
    // Forward+ keeps further directional lights out of its clusters.
    #if USE_FORWARD_PLUS || USE_CLUSTER_LIGHT_LOOP
    [loop] for (uint lightIndex = 0; lightIndex < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); lightIndex++)
    {
        #if defined(CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK)
        CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK
        #elif defined(FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK)
        FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
        #endif
        color += KilnInLight(plastic, GetAdditionalLight(lightIndex, inputData, shadowMask, onScreen));
    }
    #endif
    uint lightCount = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(lightCount)
        color += KilnInLight(plastic, GetAdditionalLight(lightIndex, inputData, shadowMask, onScreen));
    LIGHT_LOOP_END
#endif

    // The fog in front of glass is already in what shows through it.
    half fog = InitializeInputDataFog(float4(input.positionWS, 1), input.vertexLightAndFog.a);
    return half4(MixFogColor((half3)color, (half3)(unity_FogColor.rgb * plastic.alpha), fog), plastic.alpha);
}
