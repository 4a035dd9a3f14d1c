// The Built-in pipeline's passes of Meshkiln/Plastic. Unity's macros know `v.vertex` and `pos` by name.
#include "UnityCG.cginc"
#include "UnityPBSLighting.cginc"
#include "AutoLight.cginc"
#include "PlasticMaterial.hlsl"

sampler2D _MainTex;

struct KilnPixel
{
    float4 pos : SV_POSITION;
    KilnMolding molding;
    float3 world : TEXCOORD3;
    float3 normal : TEXCOORD4;
    // The place in the lightmap, or else the light that was worked out for each vertex.
    float4 baked : TEXCOORD5;
    UNITY_LIGHTING_COORDS(6, 7)
    UNITY_FOG_COORDS(8)
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

KilnPixel ForwardVertex(appdata_full v)
{
    KilnPixel output;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_OUTPUT(KilnPixel, output);
    UNITY_TRANSFER_INSTANCE_ID(v, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    output.pos = UnityObjectToClipPos(v.vertex);
    output.molding = KilnMold(v.vertex.xyz, v.color, v.texcoord.xy, v.texcoord1.xy, v.texcoord2.xy);
    output.world = mul(unity_ObjectToWorld, v.vertex).xyz;
    output.normal = UnityObjectToWorldNormal(v.normal);
    output.baked = 0;
#if defined(LIGHTMAP_ON)
    output.baked.xy = v.texcoord1.xy * unity_LightmapST.xy + unity_LightmapST.zw;
#elif UNITY_SHOULD_SAMPLE_SH
    #if defined(VERTEXLIGHT_ON)
    output.baked.rgb = Shade4PointLights(
        unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb, unity_LightColor[1].rgb,
        unity_LightColor[2].rgb, unity_LightColor[3].rgb, unity_4LightAtten0, output.world, output.normal);
    #endif
    output.baked.rgb = ShadeSHPerVertex(output.normal, output.baked.rgb);
#endif
    UNITY_TRANSFER_LIGHTING(output, v.texcoord1.xy);
    UNITY_TRANSFER_FOG(output, output.pos);
    return output;
}

float KilnShadow(KilnPixel pixel)
{
    return UNITY_SHADOW_ATTENUATION(pixel, pixel.world);
}

// From here on, UNITY_LIGHT_ATTENUATION gives a light's fall-off and cookie without its shadow.
#undef UNITY_SHADOW_ATTENUATION
#define UNITY_SHADOW_ATTENUATION(a, worldPos) 1.0

Plastic KilnPlasticAt(KilnPixel pixel)
{
    float4 texel = tex2D(_MainTex, pixel.molding.uvAndBaked.xy);
    return KilnPlastic(pixel.molding, texel, pixel.normal, UnityWorldSpaceViewDir(pixel.world));
}

UnityGI KilnSurroundings(KilnPixel pixel, Plastic plastic)
{
    UnityGIInput data;
    UNITY_INITIALIZE_OUTPUT(UnityGIInput, data);
    data.light.color = _LightColor0.rgb;
    data.light.dir = _WorldSpaceLightPos0.xyz;
    data.worldPos = pixel.world;
    data.worldViewDir = plastic.toEye;
    data.atten = KilnShadow(pixel);
#if defined(LIGHTMAP_ON)
    data.ambient = 0;
    data.lightmapUV = pixel.baked;
#else
    data.ambient = pixel.baked.rgb;
    data.lightmapUV = 0;
#endif
    data.probeHDR[0] = unity_SpecCube0_HDR;
    data.probeHDR[1] = unity_SpecCube1_HDR;
#if defined(UNITY_SPECCUBE_BLENDING) || defined(UNITY_SPECCUBE_BOX_PROJECTION)
    data.boxMin[0] = unity_SpecCube0_BoxMin;
#endif
#if defined(UNITY_SPECCUBE_BOX_PROJECTION)
    data.boxMin[1] = unity_SpecCube1_BoxMin;
    data.boxMax[0] = unity_SpecCube0_BoxMax;
    data.boxMax[1] = unity_SpecCube1_BoxMax;
    data.probePosition[0] = unity_SpecCube0_ProbePosition;
    data.probePosition[1] = unity_SpecCube1_ProbePosition;
#endif
    Unity_GlossyEnvironmentData mirror;
    mirror.roughness = plastic.roughness;
    mirror.reflUVW = plastic.mirrored;
    return UnityGlobalIllumination(data, 1.0, plastic.normal, mirror);
}

half4 BaseFragment(KilnPixel pixel) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(pixel);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel);
    Plastic plastic = KilnPlasticAt(pixel);
    UnityGI gi = KilnSurroundings(pixel, plastic);
    half4 color = half4(PlasticInAmbient(plastic, gi.indirect.diffuse, gi.indirect.specular), plastic.alpha);
    color.rgb += PlasticInLight(plastic, _WorldSpaceLightPos0.xyz, gi.light.color, _LightColor0.rgb);
    // The fog in front of glass is already in what shows through it.
    UNITY_APPLY_FOG_COLOR(pixel.fogCoord, color, unity_FogColor * plastic.alpha);
    return color;
}

half4 AddFragment(KilnPixel pixel) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(pixel);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel);
    UNITY_LIGHT_ATTENUATION(falloff, pixel, pixel.world)
    float3 unshadowed = _LightColor0.rgb * falloff;
    float3 toLight = PlasticUnit(UnityWorldSpaceLightDir(pixel.world));
    half4 color = half4(PlasticInLight(KilnPlasticAt(pixel), toLight, unshadowed * KilnShadow(pixel), unshadowed), 0);
    UNITY_APPLY_FOG_COLOR(pixel.fogCoord, color, half4(0, 0, 0, 0));
    return color;
}
