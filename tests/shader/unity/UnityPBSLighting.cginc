struct UnityLight { half3 color, dir; };
struct UnityIndirect { half3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct Unity_GlossyEnvironmentData { half roughness; half3 reflUVW; };
struct UnityGIInput
{
    UnityLight light;
    float3 worldPos;
    half3 worldViewDir, ambient;
    half atten;
    float4 lightmapUV, probeHDR[2];
#if defined(UNITY_SPECCUBE_BOX_PROJECTION)
    float4 boxMin[2], boxMax[2], probePosition[2];
#endif
};

float4 _LightColor0;

half3 ShadeSHPerVertex(half3 normal, half3 ambient) { return 0; }
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normalWorld, Unity_GlossyEnvironmentData glossIn)
{
    return (UnityGI)0;
}
