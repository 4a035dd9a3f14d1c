// URP's lit pass of Meshkiln/Lit.
#include "UniversalPixel.hlsl"

half4 ForwardFragment(KilnPixel input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);

    KilnSurface surface = KilnSample(input.tint, input.place);
    SurfaceData data = (SurfaceData)0;
    data.albedo = surface.albedo;
    data.emission = surface.emission;
    data.alpha = surface.alpha;
    data.metallic = surface.metallic;
    data.smoothness = surface.smoothness;
    data.normalTS = half3(0, 0, 1);
    data.occlusion = 1;

    half4 color = UniversalFragmentPBR(KilnLightingInput(input), data);
    half fog = InitializeInputDataFog(float4(input.positionWS, 1), input.vertexLightAndFog.a);
    return half4(MixFog(color.rgb, fog), surface.alpha);
}
