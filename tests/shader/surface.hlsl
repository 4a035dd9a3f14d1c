// Entry points around the shader's surface logic, for glslang.
#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };

// The optimiser cannot work out floor and ceil, but it can a cast. These hold from -64 to 64.
float FloorByCast(float x) { return (float)(int)(x + 64.0) - 64.0; }
float2 FloorByCast(float2 v) { return float2(FloorByCast(v.x), FloorByCast(v.y)); }
#define floor(x) FloorByCast(x)
#define ceil(x) (-FloorByCast(-(x)))

#include "../../unity-package/Shaders/Surface.hlsl"

float4 Everything(float4 color : COLOR, float2 uv0 : TEXCOORD0, float2 uv1 : TEXCOORD1, float2 uv2 : TEXCOORD2)
    : SV_Target
{
    float2 uv = KilnMainUv(KilnPlace(uv0, uv2));
    if (KilnHasAtlas()) uv = KilnAtlasPlace(KilnPlace(uv0, uv2)).xz;
    KilnSurface surface = KilnShade(KilnTint(color, uv0, uv1, uv2), uv.xyxy, uv.yxyx);
    return float4(surface.albedo + surface.emission, surface.alpha * surface.metallic * surface.smoothness + surface.margin);
}

// The optimiser works these out, and leaves a discard only where one is wrong.
#define EXPECT(actual, expected) if ((actual) < (expected) - 1e-4 || (actual) > (expected) + 1e-4) discard;

// In an atlas of 4 x 2 tiles of 16 texels, where a pixel spans `cells`: the texel and the level.
#define EXPECT_IN_ATLAS(u, v, tile, cells, texelX, texelY, level) { \
    float3 found = KilnFindInAtlas(float3(u, v, tile), float2(cells, 0), float2(0, 0.001), float2(4, 2), float2(64, 32)); \
    EXPECT(found.x, texelX / 64.0) EXPECT(found.y, texelY / 32.0) EXPECT(found.z, level) }

float4 KnownValues() : SV_Target
{
#ifdef UNITY_COLORSPACE_GAMMA
    EXPECT(KilnFromSrgb(0.02), 0.02)
    EXPECT(KilnFromSrgb(0.5), 0.5)
#else
    EXPECT(KilnFromSrgb(0.02), 0.001548)
    EXPECT(KilnFromSrgb(0.5), 0.214041)
#endif
    EXPECT(KilnFromSrgb(1.0), 1.0)

    float2 first = float2(0.25, 0.5), lightmap = float2(0.5, 0.75);
    EXPECT(KilnOcclusion(first, lightmap, float2(3, 0.4)), 0.4)
    EXPECT(KilnOcclusion(first, lightmap, float2(0, 0)), 0.0)
    EXPECT(KilnOcclusion(first, first, first), 0.0)
    EXPECT(KilnOcclusion(first, lightmap, lightmap), 0.0)

    // Tile 0 is at the top left, every cell of a merged quad shows it, and tile 8 is tile 0 again.
    EXPECT_IN_ATLAS(0.25, 0.5, 0, 0.01, 4, 24, 0)
    EXPECT_IN_ATLAS(7.25, 30.5, 0, 0.01, 4, 24, 0)
    EXPECT_IN_ATLAS(0.25, 0.5, 8, 0.01, 4, 24, 0)
    EXPECT_IN_ATLAS(0.25, 0.5, 3.999, 0.01, 4, 8, 0)
    EXPECT_IN_ATLAS(0.25, 0.5, 7.001, 0.01, 52, 8, 0)
    // At a cell's edge it keeps to the middle of the last texel, of the coarser level that is blended.
    EXPECT_IN_ATLAS(3.0, 0.999, 1, 0.01, 16.5, 31.5, 0)
    EXPECT_IN_ATLAS(3.0, 0.999, 1, 0.1875, 18, 30, 1.584963)
    // From afar a tile is one texel.
    EXPECT_IN_ATLAS(3.0, 0.999, 1, 50, 24, 24, 4)
    return 1;
}
