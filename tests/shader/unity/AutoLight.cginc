#define UNITY_LIGHTING_COORDS(first, second) float3 _LightCoord : TEXCOORD##first; float4 _ShadowCoord : TEXCOORD##second;
#define UNITY_TRANSFER_LIGHTING(a, uv) a._LightCoord = v.vertex.xyz; a._ShadowCoord = a.pos + uv.x;
#define UNITY_SHADOW_ATTENUATION(a, worldPos) (a._ShadowCoord.x * worldPos.x);
#define UNITY_LIGHT_ATTENUATION(name, a, worldPos) \
    float3 lightCoord = worldPos; float shadow = UNITY_SHADOW_ATTENUATION(a, worldPos); float name = shadow;
