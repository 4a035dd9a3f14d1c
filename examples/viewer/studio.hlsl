// The viewer's wrapper around the Unity package's plastic: a sun with shadows, a photographer's
// studio to reflect, and a floor.
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#include "../../unity-package/Shaders/PlasticMaterial.hlsl"

// As `lens` in studio.h.
struct Lens
{
    float4 middleAndPerspective, right, up, forward;
};

// As `studio` in studio.h.
cbuffer Studio
{
    Lens camera, sun, sky;
    float4 backdrop;
    float sunLevel, skyLevel, isFloor, unused;
};

Texture2D mainTexture;
SamplerState linearly;
// The sun's in the left half, and that of one point of the sky in the right.
Texture2D shadows;
SamplerComparisonState comparing;

struct Pixel
{
    float4 clip : SV_POSITION;
    KilnMolding molding;
    float3 position : TEXCOORD3;
    float3 normal : TEXCOORD4;
};

float4 Project(Lens lens, float3 position)
{
    float3 offset = position - lens.middleAndPerspective.xyz;
    float depth = dot(offset, lens.forward.xyz), perspective = lens.middleAndPerspective.w;
    return float4(dot(offset, lens.right.xyz), dot(offset, lens.up.xyz), depth + perspective, 1.0 + depth * perspective);
}

Pixel Vertex(float3 position : POSITION, float3 normal : NORMAL, float2 uv0 : TEXCOORD0, float2 uv2 : TEXCOORD2)
{
    Pixel pixel;
    pixel.clip = Project(camera, position);
    pixel.molding = KilnMold(position, 1.0, uv0, uv0, uv2);
    pixel.position = position;
    pixel.normal = normal;
    return pixel;
}

float Unshadowed(Lens light, float side, float3 position, float3 normal)
{
    float3 place = Project(light, position + normal * (0.004 / length(light.right.xyz))).xyz * 0.5 + 0.5;
    float seen = shadows.SampleCmpLevelZero(comparing, float2(place.x + side, place.y) * float2(0.5, 1.0), place.z - 0.0002);
    return max(abs(place.x - 0.5), abs(place.y - 0.5)) < 0.499 ? seen : 1.0;
}

// A lamp of `size`, whose light spreads as the mirror roughens.
float Softbox(float3 way, float3 toLamp, float2 size, float blur)
{
    float3 across = normalize(cross(float3(0, 1, 0.01), toLamp));
    float2 off = abs(float2(dot(way, across), dot(way, cross(toLamp, across))));
    float2 inside = (1.0 - smoothstep(size - blur, size + blur, off)) * min(1.5 * size / blur, 1.0);
    return inside.x * inside.y * smoothstep(0.0, 0.4, dot(way, toLamp));
}

// The studio turns with the camera.
float3 Surroundings(float3 way, float roughness)
{
    float3 right = normalize(camera.right.xyz);
    way = float3(dot(way, right), way.y, dot(way, cross(right, float3(0, 1, 0))));
    float blur = 0.03 + 1.3 * roughness * roughness;
    float3 wall = lerp(float3(0.06, 0.07, 0.09), float3(0.36, 0.4, 0.48), saturate(way.y));
    float3 color = lerp(backdrop.rgb * 0.6 + 0.1 * saturate(-2.0 * way.y), wall, smoothstep(-blur, blur, way.y));
    float folds = 1.0 + 0.8 * sin(22.0 * way.y + 14.0 * way.x) * saturate(1.0 - 3.0 * roughness);
    color += float3(1.0, 0.97, 0.92) * folds * Softbox(way, normalize(float3(-0.75, -0.3, -0.6)), float2(0.3, 0.22), 2.0 * blur);
    color += float3(0.8, 0.85, 0.95) * folds * Softbox(way, normalize(float3(0.45, -0.32, -0.8)), float2(0.25, 0.2), 2.0 * blur);
    color += float3(5.0, 4.8, 4.5) * Softbox(way, normalize(float3(-0.7, 0.45, -0.5)), float2(0.22, 0.4), blur);
    color += float3(3.0, 3.3, 3.8) * Softbox(way, normalize(float3(0.9, 0.1, -0.1)), float2(0.12, 0.55), blur);
    color += float3(1.9, 1.9, 2.0) * Softbox(way, normalize(float3(0.1, 0.62, 0.75)), float2(0.5, 0.13), blur);
    return color * skyLevel;
}

// It leaves all below 0.8 as it is.
float3 Expose(float3 color)
{
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= 0.8) return color;
    float shown = 1.0 - 0.04 / (peak - 0.6);
    return lerp(color * shown / peak, shown, 1.0 - 1.0 / (1.0 + 0.2 * (peak - shown)));
}

float4 Fragment(Pixel pixel) : SV_Target
{
    float perspective = camera.middleAndPerspective.w;
    float3 ahead = camera.forward.xyz / dot(camera.forward.xyz, camera.forward.xyz);
    float3 toEye = (camera.middleAndPerspective.xyz - pixel.position) * perspective - ahead;
    float inSun = Unshadowed(sun, 0.0, pixel.position, pixel.normal);
    if (isFloor > 0.0) return float4(backdrop.rgb * (0.1 + 0.5 * inSun + 0.4 * Unshadowed(sky, 1.0, pixel.position, pixel.normal)), 1.0);

    Plastic plastic = KilnPlastic(pixel.molding, mainTexture.Sample(linearly, pixel.molding.uvAndBaked.xy), pixel.normal, toEye);
    float3 ambient = lerp(float3(0.2, 0.19, 0.18), float3(0.4, 0.43, 0.5), 0.5 + 0.5 * plastic.normal.y) * skyLevel;
    float3 color = PlasticInAmbient(plastic, ambient, Surroundings(plastic.mirrored, plastic.roughness));
    color += PlasticInLight(plastic, -normalize(sun.forward.xyz), sunLevel * inSun, sunLevel);
    return float4(Expose(color), plastic.alpha);
}
