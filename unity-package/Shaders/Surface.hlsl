// What Meshkiln/Lit makes of a vertex and its textures. It uses nothing of an engine but the
// macros CBUFFER_START and CBUFFER_END. Each pipeline's wrapper samples the textures and lights it.
#ifndef MESHKILN_SURFACE_INCLUDED
#define MESHKILN_SURFACE_INCLUDED

#include "Vertex.hlsl"

CBUFFER_START(UnityPerMaterial)
    float4 _Color;
    float4 _MainTex_ST;
    float4 _MainTex_TexelSize;
    float _Metallic;
    float _Smoothness;
    float _Glow;
    float _VertexColors;
    float _Occlusion;
    float _UseBlocks;
    float _AtlasColumns;
    float _AtlasRows;
    float _Cutoff;
    float _DstBlend;
CBUFFER_END

struct KilnSurface
{
    // Multiplied by alpha, so that glass keeps its highlights.
    float3 albedo;
    float3 emission;
    float alpha;
    float metallic;
    float smoothness;
    // Below 0 where a cut-out has a hole.
    float margin;
};

float KilnOcclusion(float2 uv0, float2 uv1, float2 uv2)
{
    return saturate(KilnOwnUv2(uv0, uv1, uv2).y);
}

// For each vertex: what multiplies the textures.
float4 KilnTint(float4 color, float2 uv0, float2 uv1, float2 uv2)
{
    float4 paint = KilnPaint(color, _VertexColors);
    float light = 1.0 - _Occlusion * KilnOcclusion(uv0, uv1, uv2);
    return _Color * float4(paint.rgb * light, paint.a);
}

// For each vertex: where to read the block textures. UV0 counts cells, so a repeating texture tiles.
float3 KilnPlace(float2 uv0, float2 uv2)
{
    return float3(uv0, uv2.x);
}

float2 KilnMainUv(float3 place)
{
    return place.xy * _MainTex_ST.xy + _MainTex_ST.zw;
}

bool KilnHasAtlas()
{
    return _AtlasColumns >= 1.0 && _AtlasRows >= 1.0;
}

// The UV and the mip level at which an atlas of `grid` tiles and `texels` holds a place. The level
// comes from the slopes of UV0 before it wraps, so a cell's edge leaves no seam. It stops where a
// tile is one texel, and the UV stays half a texel of that level inside the tile, so no filter
// reaches the next tile.
float3 KilnFindInAtlas(float3 place, float2 slopeX, float2 slopeY, float2 grid, float2 texels)
{
    float2 tileTexels = max(texels / grid, 1.0);
    float2 stepX = slopeX * tileTexels, stepY = slopeY * tileTexels;
    float level = 0.5 * log2(max(max(dot(stepX, stepX), dot(stepY, stepY)), 1.0));
    level = min(level, floor(log2(min(tileTexels.x, tileTexels.y)) + 0.001));
    float2 inset = min(0.5 * exp2(ceil(level)) / tileTexels, 0.5);
    float2 inTile = clamp(place.xy - floor(place.xy), inset, 1.0 - inset);

    // Interpolation leaves the tile's number a little off. Tiles past the last go round again.
    float tile = floor(place.z + 0.5);
    float row = floor((tile + 0.5) / grid.x);
    float column = tile - row * grid.x;
    row -= floor((row + 0.5) / grid.y) * grid.y;
    return float3((float2(column, grid.y - 1.0 - row) + inTile) / grid, level);
}

// For each pixel, and outside any branch, as it takes derivatives.
float3 KilnAtlasPlace(float3 place)
{
    float2 grid = max(floor(float2(_AtlasColumns, _AtlasRows)), 1.0);
    return KilnFindInAtlas(place, ddx(place.xy), ddy(place.xy), grid, _MainTex_TexelSize.zw);
}

// For each pixel.
KilnSurface KilnShade(float4 tint, float4 mainTexel, float4 blockTexel)
{
    float4 color = tint * mainTexel * lerp(float4(1, 1, 1, 1), blockTexel, _UseBlocks);
    KilnSurface surface;
    surface.alpha = _DstBlend > 0.0 ? color.a : 1.0;
    surface.albedo = color.rgb * surface.alpha;
    surface.emission = color.rgb * _Glow;
    surface.metallic = _Metallic;
    surface.smoothness = _Smoothness;
    surface.margin = color.a - _Cutoff;
    return surface;
}

#endif
