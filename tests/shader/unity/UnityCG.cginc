#include "Common.hlsl"
#define sampler2D Texture2D
#define tex2D(image, uv) image.Load(int3(uv, 0))
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_SHOULD_SAMPLE_SH 1
#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(o, position) o.fogCoord = (position).z
#define UNITY_APPLY_FOG_COLOR(coord, color, fog) color.rgb = lerp((fog).rgb, (color).rgb, coord)
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) o.pos = v.vertex + v.normal.x;
#define SHADOW_CASTER_FRAGMENT(i) return 0;

struct appdata_base { float4 vertex : POSITION; float3 normal : NORMAL; UNITY_VERTEX_INPUT_INSTANCE_ID };
struct appdata_full
{
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

float4x4 unity_ObjectToWorld;
float4 _WorldSpaceLightPos0, unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0, unity_LightColor[8];
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;

float4 UnityObjectToClipPos(float4 position) { return 0; }
float3 UnityObjectToWorldNormal(float3 normal) { return 0; }
float3 UnityWorldSpaceViewDir(float3 worldPos) { return 0; }
float3 UnityWorldSpaceLightDir(float3 worldPos) { return 0; }
float3 Shade4PointLights(
    float4 x, float4 y, float4 z, float3 color0, float3 color1, float3 color2, float3 color3, float4 fallOff, float3 position, float3 normal)
{
    return 0;
}
