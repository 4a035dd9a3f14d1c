// How both shaders read a vertex. It uses nothing of an engine.
#ifndef MESHKILN_VERTEX_INCLUDED
#define MESHKILN_VERTEX_INCLUDED

// Unity converts textures and colour properties to the project's colour space, but not vertices.
float KilnFromSrgb(float level)
{
#ifdef UNITY_COLORSPACE_GAMMA
    return level;
#else
    return level <= 0.04045 ? level / 12.92 : pow(max((level + 0.055) / 1.055, 0.0), 2.4);
#endif
}

// From white at a `strength` of 0 to the vertex's colour at 1.
float4 KilnPaint(float4 color, float strength)
{
    float4 paint = float4(KilnFromSrgb(color.r), KilnFromSrgb(color.g), KilnFromSrgb(color.b), color.a);
    return lerp(float4(1, 1, 1, 1), paint, strength);
}

// A mesh without UV2 may be given an earlier set in its place, which counts as zeros.
float2 KilnOwnUv2(float2 uv0, float2 uv1, float2 uv2)
{
    bool isCopy = (uv2.x == uv0.x && uv2.y == uv0.y) || (uv2.x == uv1.x && uv2.y == uv1.y);
    return isCopy ? float2(0, 0) : uv2;
}

#endif
