/* Loads the GLSL that glslang and spirv-cross make of studio.hlsl, and aims its camera and lights. */
#ifndef VIEWER_STUDIO_H
#define VIEWER_STUDIO_H

#include <math.h>

#include "common.h"

enum { STUDIO_BLOCK, MATERIAL_BLOCK, SHADOW_SIDE = 1024 };

/* Each axis is divided by how far the lens sees along it. */
typedef struct {
    mk_vec3 middle;
    float perspective;
    struct {
        mk_vec3 way;
        float unused;
    } right, up, forward;
} lens;

typedef struct {
    lens camera, sun, sky;
    float backdrop[4];
    float sun_level, sky_level, is_floor, unused;
} studio;

/* As UnityPerMaterial in PlasticMaterial.hlsl. */
typedef struct {
    float color[4], texture_scale_and_offset[4], speck_color[4];
    float finish, metallic, smoothness, glow, scattering, waviness, speck_share, speck_size;
    float ldraw_unit, vertex_colors, occlusion, blends;
} material_block;

static mk_vec3 scaled(mk_vec3 v, float by) { return (mk_vec3){v.x * by, v.y * by, v.z * by}; }
static mk_vec3 sum(mk_vec3 a, mk_vec3 b) { return (mk_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static float length(mk_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }

/* A parallel view of `middle`, turned to the right from +z and tilted down, in degrees. */
static lens aim(mk_vec3 middle, float turn, float tilt, mk_vec3 reach) {
    const float radians = 0.017453293f;
    float s = sinf(turn * radians), c = cosf(turn * radians), down = sinf(tilt * radians), level = cosf(tilt * radians);
    lens made = {.middle = middle};
    made.right.way = scaled((mk_vec3){c, 0, -s}, 1 / reach.x);
    made.up.way = scaled((mk_vec3){s * down, level, c * down}, 1 / reach.y);
    made.forward.way = scaled((mk_vec3){s * level, -down, c * level}, 1 / reach.z);
    return made;
}

static void attach(GLuint program, GLenum stage, const char *folder, const char *name) {
    static char source[1 << 18], path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    require(file != NULL, "the shaders are missing: `cargo xtask plastic` makes them");
    source[fread(source, 1, sizeof source - 1, file)] = 0;
    fclose(file);
    const char *text = source;
    GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 1, &text, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
}

/* Without `is_lit` it draws depth alone. */
static GLuint load_program(const char *folder, int is_lit) {
    GLuint program = gl.CreateProgram();
    attach(program, GL_VERTEX_SHADER, folder, "studio.vert");
    if (is_lit) attach(program, GL_FRAGMENT_SHADER, folder, "studio.frag");
    gl.LinkProgram(program);
    char log[1024] = "";
    GLint is_linked;
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    require(is_linked, log);
    gl.UseProgram(program);
    gl.UniformBlockBinding(program, gl.GetUniformBlockIndex(program, "Studio"), STUDIO_BLOCK);
    gl.UniformBlockBinding(program, gl.GetUniformBlockIndex(program, "UnityPerMaterial"), MATERIAL_BLOCK);
    gl.Uniform1i(gl.GetUniformLocation(program, "SPIRV_Cross_Combinedshadowscomparing"), 1);
    return program;
}

static void set_block(GLuint binding, const void *data, size_t size) {
    static GLuint buffers[2];
    if (buffers[0] == 0) gl.GenBuffers(2, buffers);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, binding, buffers[binding]);
    gl.BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

/* It stays bound. A depth texture is made to be compared. */
static GLuint new_texture(GLint format, int width, int height, const void *pixels, GLint filter) {
    int is_depth = format == GL_DEPTH_COMPONENT24;
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (is_depth) gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

/* `color` may be 0. */
static GLuint new_target(GLuint color, GLuint depth) {
    GLuint target;
    gl.GenFramebuffers(1, &target);
    gl.BindFramebuffer(GL_FRAMEBUFFER, target);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth, 0);
    return target;
}

#endif
