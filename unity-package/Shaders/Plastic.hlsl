// How moulded plastic takes light. It uses nothing of an engine: no uniforms, textures or macros.
//
//     Plastic plastic = PlasticAt(material, spot);
//     color = PlasticInAmbient(plastic, ambient, reflection) + PlasticInLight(plastic, ...) + ...;
//
// Colours come out multiplied by `plastic.alpha`, for the blend One, OneMinusSrcAlpha. A light of
// colour 1 makes a white matt surface that faces it 1. Lengths are in LDraw units, of 0.4 mm.
#ifndef MESHKILN_PLASTIC_INCLUDED
#define MESHKILN_PLASTIC_INCLUDED

// As MK_FINISH_ in C and MaterialFinish in C#.
#define PLASTIC_SOLID 0
#define PLASTIC_TRANSPARENT 1
#define PLASTIC_CHROME 2
#define PLASTIC_METAL 3
#define PLASTIC_PEARL 4
#define PLASTIC_RUBBER 5
#define PLASTIC_GLITTER 6
#define PLASTIC_SPECKLE 7
#define PLASTIC_GLOW 8

// A brick's wall, which stands for a thickness that was not baked.
#define PLASTIC_WALL 4.0
// The depth over which scattered light falls to 1 / e.
#define PLASTIC_FREE_PATH 5.0
// What a refractive index of 1.54 reflects, seen head on.
#define PLASTIC_REFLECTANCE 0.045
#define PLASTIC_COAT_ROUGHNESS 0.14

struct PlasticMaterial
{
    int finish;
    // An alpha below 1 is see-through.
    float4 color;
    float metallic;
    // From 0 to 1, before it is squared.
    float roughness;
    // The light that it gives off, as a multiple of its colour.
    float glow;
    // 1 for real plastic, 0 for none.
    float scattering;
    // 1 for the slight waves of a moulded face, 0 for none.
    float waviness;
    float3 speckColor;
    float speckShare;
    float speckSize;
};

// What is seen at one pixel.
struct PlasticSpot
{
    // In the part's own frame, so that specks move with it.
    float3 place;
    // In the frame of the lights. They need not be unit vectors.
    float3 normal;
    float3 toEye;
    // 0 if it was not baked.
    float thickness;
    // From 0, in the open, to 1.
    float occlusion;
};

struct Plastic
{
    float3 normal;
    float3 toEye;
    // Where to read the surroundings, which `roughness` blurs.
    float3 mirrored;
    float roughness;
    float3 diffuse;
    // Seen head on.
    float3 specular;
    // The strength of a smooth, colourless layer on top.
    float coat;
    // What a soft surface scatters at its outline.
    float3 sheen;
    // The share of the light behind that comes through.
    float3 through;
    // The share of a light that creeps under the surface, past the edge of its lit side.
    float3 bleed;
    // A tiny mirror, which is black between the flakes.
    float3 flake;
    float3 flakeNormal;
    float3 emission;
    float alpha;
    float openness;
};

// A line has no normal, and the way between a light and the eye may have no middle.
float3 PlasticUnit(float3 v)
{
    return v * rsqrt(max(dot(v, v), 1e-20));
}

float PlasticFifth(float x)
{
    return x * x * x * x * x;
}

// Four numbers from 0 to 1 for the cell that holds `place`. The cells are tilted and bent, so
// that they show no grid on a brick's faces.
float4 PlasticCell(float3 place)
{
    float3 tilted = float3(
        dot(place, float3(0.36, 0.48, -0.8)), dot(place, float3(-0.8, 0.6, 0.0)), dot(place, float3(0.48, 0.64, 0.6)));
    uint3 cell = (uint3)(int3)floor(tilted + 0.3 * sin(tilted.yzx * 2.3 + tilted.zxy * 1.1));
    uint bits = (cell.x * 0x8DA6B343u) ^ (cell.y * 0xD8163841u) ^ (cell.z * 0xCB1AB31Fu);
    bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
    bits ^= bits >> 16;
    return ((float4)(uint4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) + 0.5) / 256.0;
}

// A thin film: its hue goes round as the angle of view lengthens the way through it.
float3 PlasticFilm(float facing)
{
    return 1.0 + 0.3 * cos(7.5 * facing + float3(0.0, 2.094, 4.189));
}

// Light that has crossed `thickness` is dimmer, and deeper in colour. A hollow shades its walls.
void PlasticScatter(inout Plastic plastic, float amount, float thickness)
{
    float3 color = max(plastic.diffuse, 1e-5);
    float3 deepened = color * pow(saturate(color / max(color.r, max(color.g, color.b))), 0.25 + thickness / 16.0);
    plastic.through = amount * deepened * exp(-thickness / PLASTIC_FREE_PATH) * plastic.openness;
    plastic.bleed = amount * deepened * (0.5 + 0.5 * exp(-thickness / PLASTIC_FREE_PATH));
}

// `opacity` is that of a brick's wall seen head on. A longer way hides more, as does reflection.
void PlasticClear(inout Plastic plastic, float opacity, float thickness, float facing)
{
    float refracted = sqrt(1.0 - (1.0 - facing * facing) / (1.54 * 1.54));
    float walls = sqrt(clamp(thickness / PLASTIC_WALL, 0.5, 4.0)) / refracted;
    float hidden = 1.0 - pow(max(1.0 - opacity, 1e-5), walls);
    // A blend cannot tint what lies behind, so the colour comes from light that the walls pass on.
    plastic.through = hidden * lerp(plastic.through, 1.2 * plastic.diffuse, 1.0 - opacity);
    plastic.diffuse *= hidden * opacity;
    plastic.bleed *= hidden;
    // The far side of the wall reflects too.
    plastic.coat += 1.0 - opacity * opacity;
    plastic.emission *= hidden;
    plastic.alpha = lerp(hidden, 1.0, PlasticFifth(1.0 - facing));
}

// For each pixel, and outside any branch, as it takes derivatives.
Plastic PlasticAt(PlasticMaterial material, PlasticSpot spot)
{
    float pixel = max(length(ddx(spot.place)), length(ddy(spot.place)));
    float3 normal = PlasticUnit(spot.normal);
    float bend = dot(ddx(normal), ddx(normal)) + dot(ddy(normal), ddy(normal));
    float3 waves = sin(spot.place.yzx * 0.17 + 1.9 * sin(spot.place.zxy * 0.11 + spot.place * 0.07));

    Plastic plastic = (Plastic)0;
    plastic.normal = PlasticUnit(normal + waves * (0.018 * material.waviness * saturate(1.5 - pixel / 8.0)));
    plastic.toEye = PlasticUnit(spot.toEye);
    plastic.flakeNormal = plastic.normal;
    plastic.openness = 1.0 - saturate(spot.occlusion);
    plastic.alpha = 1.0;
    float facing = saturate(dot(plastic.normal, plastic.toEye));
    float thickness = spot.thickness > 0.0 ? spot.thickness : PLASTIC_WALL;

    float3 color = material.color.rgb;
    float metallic = material.metallic, roughness = material.roughness, scattering = material.scattering;
    float3 tint = 1.0;
    float speck = 0.0;
    if (material.finish == PLASTIC_GLITTER || material.finish == PLASTIC_SPECKLE)
    {
        // Specks smaller than a pixel would flicker, so they fade to their mean.
        float size = max(material.speckSize, 0.01);
        float sharpness = 1.0 - smoothstep(0.7, 2.0, pixel / size);
        float4 cell = PlasticCell(spot.place / size);
        speck = lerp(material.speckShare, cell.w < material.speckShare ? 1.0 : 0.0, sharpness);
        plastic.flakeNormal = PlasticUnit(plastic.normal + (cell.xyz - 0.5) * (1.6 * sharpness));
        if (material.finish == PLASTIC_SPECKLE)
        {
            // Only the specks are metal.
            plastic.flake = 0.2 * speck * material.speckColor;
            metallic = 0.0;
        }
        else
        {
            // Flakes too fine to tell apart are an opal's shimmer.
            speck *= lerp(0.4, 1.0, sharpness);
            plastic.flake = speck * lerp(material.speckColor, 1.0, 0.35) * PlasticFilm(dot(plastic.flakeNormal, plastic.toEye));
        }
    }
    else if (material.finish == PLASTIC_METAL)
    {
        // Paint: a fine grain of metal under lacquer.
        color *= 1.0 + 0.24 * (PlasticCell(spot.place * 3.0).w - 0.5) * saturate(1.5 - 3.0 * pixel);
        roughness = lerp(roughness, 1.0, 0.2);
        metallic *= 0.85;
        scattering = 0.0;
        plastic.coat = 0.5;
    }
    else if (material.finish == PLASTIC_PEARL)
    {
        // Mica, which the flow in the mould has left in swirls.
        tint = PlasticFilm(facing + 0.06 * (waves.x + waves.y));
        roughness = lerp(roughness, 1.0, 0.15);
        plastic.coat = 1.0;
    }
    else if (material.finish == PLASTIC_RUBBER)
    {
        plastic.sheen = 0.1 + 0.2 * color;
        scattering *= 0.2;
    }

    metallic = saturate(metallic);
    plastic.diffuse = color * (1.0 - metallic) * (1.0 - PLASTIC_REFLECTANCE);
    plastic.specular = saturate(lerp((float3)PLASTIC_REFLECTANCE, color, metallic) * tint);
    if (material.finish == PLASTIC_SPECKLE)
    {
        plastic.diffuse = lerp(plastic.diffuse, material.speckColor * (1.0 - material.metallic), speck);
        plastic.specular = lerp(plastic.specular, material.speckColor * material.metallic, speck);
        scattering *= 1.0 - speck;
    }
    // A highlight widens with the turn of the normal across the pixel, or studs would twinkle from afar.
    float width = max(roughness * roughness, 0.004);
    plastic.roughness = sqrt(sqrt(saturate(width * width + min(0.25 * bend, 0.04))));
    plastic.mirrored = reflect(-plastic.toEye, plastic.normal);
    // The walls of a hollow light each other.
    plastic.emission = color * material.glow * (2.0 - plastic.openness);
    PlasticScatter(plastic, scattering, thickness);
    if (material.color.a < 1.0) PlasticClear(plastic, material.color.a, thickness, facing);
    plastic.alpha = lerp(plastic.alpha, 1.0, 0.7 * speck);
    return plastic;
}

// The GGX distribution with an approximate Smith visibility, times pi. Fresnel is left out.
float PlasticHighlight(float roughness, float halfway, float lit, float facing)
{
    float width = roughness * roughness;
    float spread = 1.0 + halfway * halfway * (width * width - 1.0);
    float visibility = 0.5 / max(lerp(2.0 * lit * facing, lit + facing, width), 1e-4);
    return min(width * width / max(spread * spread, 1e-10) * visibility, 200.0);
}

// One light, from the unit vector `toLight`. `shadowed` is its colour after shadows, and
// `unshadowed` before: a wall that is lit from behind always lies in its own shadow.
float3 PlasticInLight(Plastic plastic, float3 toLight, float3 shadowed, float3 unshadowed)
{
    float cosine = dot(plastic.normal, toLight);
    float lit = saturate(cosine), facing = saturate(dot(plastic.normal, plastic.toEye));
    float3 middle = PlasticUnit(toLight + plastic.toEye);
    float halfway = saturate(dot(plastic.normal, middle));
    float grazing = PlasticFifth(1.0 - saturate(dot(middle, toLight)));

    float3 surface = lerp(plastic.specular, 1.0, grazing) * PlasticHighlight(plastic.roughness, halfway, lit, facing);
    float coatRoughness = max(PLASTIC_COAT_ROUGHNESS, 0.4 * plastic.roughness);
    surface += plastic.coat * lerp(PLASTIC_REFLECTANCE, 1.0, grazing) * PlasticHighlight(coatRoughness, halfway, lit, facing);
    surface += plastic.sheen * (1.0 - facing) * (1.0 - facing);
    surface += plastic.flake * (0.2 + 5.0 * pow(saturate(dot(plastic.flakeNormal, middle)), 40.0));
    surface += plastic.diffuse;

    // Wrapped lighting, less what Lambert's law has counted.
    float wrapped = saturate((cosine + 0.5) / 1.5);
    float3 under = plastic.bleed * max(wrapped * wrapped - lit * lit, 0.0) * 0.5 * plastic.openness;
    // Most of what comes through is diffuse, and some keeps its way, bent by the surface.
    float behind = saturate(0.2 - 0.8 * cosine);
    float onward = pow(saturate(-dot(plastic.toEye, PlasticUnit(toLight + 0.3 * plastic.normal))), 6.0);
    return shadowed * (surface * lit + under) + unshadowed * plastic.through * behind * (0.6 + 0.6 * onward);
}

// All but the lights. `ambient` is what lights a matt surface there, from a lightmap or a probe.
// `reflection` is the surroundings towards `plastic.mirrored`, at `plastic.roughness`.
float3 PlasticInAmbient(Plastic plastic, float3 ambient, float3 reflection)
{
    float facing = saturate(dot(plastic.normal, plastic.toEye));
    float grazing = PlasticFifth(1.0 - facing);
    // What shuts the light out is mostly the same plastic, which passes it on: the sum of all bounces.
    float3 arriving = plastic.openness / (1.0 - 0.85 * (1.0 - plastic.openness) * saturate(plastic.diffuse));
    float3 body = plastic.diffuse * arriving + 0.3 * plastic.through;
    body += plastic.sheen * (1.0 - facing) * (1.0 - facing) * plastic.openness;

    float3 gloss = lerp(plastic.specular, max(plastic.specular, 1.0 - plastic.roughness), grazing);
    gloss += plastic.coat * lerp(PLASTIC_REFLECTANCE, 0.5, grazing);
    gloss += plastic.flake * pow(saturate(dot(plastic.flakeNormal, plastic.toEye)), 4.0);
    return ambient * body + reflection * gloss * plastic.openness + plastic.emission;
}

#endif
