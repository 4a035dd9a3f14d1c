/* An LDraw model in OpenGL buffers, with a material for each submesh as Unity would get it. */
#ifndef VIEWER_BRICKS_H
#define VIEWER_BRICKS_H

#include "studio.h"

typedef struct {
    float position[3], normal[3], uv0[2], uv2[2];
} vertex;

typedef struct {
    mk_submesh submesh;
    material_block material;
    GLuint texture;
} batch;

typedef struct {
    GLuint array;
    batch *batches;
    uint32_t batch_count;
    mk_bounds bounds;
} bricks;

static float from_srgb(uint8_t level) {
    float share = (float)level / 255;
    return share <= 0.04045f ? share / 12.92f : powf((share + 0.055f) / 1.055f, 2.4f);
}

static material_block plastic_of(const mk_material *from) {
    material_block made = {
        .color = {0, 0, 0, (float)from->color[3] / 255},
        .texture_scale_and_offset = {1, -1, 0, 1}, /* The textures' rows run from the top. */
        .finish = (float)from->finish,
        .metallic = from->metallic,
        .smoothness = 1 - from->roughness,
        .glow = from->emission,
        .scattering = 1,
        .waviness = 1,
        .speck_share = from->speck_share,
        .speck_size = from->speck_size,
        .ldraw_unit = from->ldraw_unit,
        .occlusion = 1,
        /* LDraw's glowing colours are all but opaque. */
        .blends = from->color[3] < (from->finish == MK_FINISH_GLOW ? 240 : 255) ? 1.0f : 0.0f,
    };
    for (int i = 0; i < 3; i++) made.color[i] = from_srgb(from->color[i]), made.speck_color[i] = from_srgb(from->speck_color[i]);
    return made;
}

/* It stays bound, with an empty buffer for vertices and one for indices. */
static GLuint new_array(void) {
    static const size_t OFFSETS[] = {offsetof(vertex, position), offsetof(vertex, normal), offsetof(vertex, uv0), offsetof(vertex, uv2)};
    GLuint array, buffers[2];
    gl.GenVertexArrays(1, &array);
    gl.GenBuffers(2, buffers);
    gl.BindVertexArray(array);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    for (GLuint i = 0; i < 4; i++) {
        gl.VertexAttribPointer(i, i < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof(vertex), (void *)OFFSETS[i]);
        gl.EnableVertexAttribArray(i);
    }
    return array;
}

static GLuint upload_texture(const mk_scene *scene, int32_t index) {
    mk_texture image = {.pixels = (const uint8_t[]){255, 255, 255, 255}, .width = 1, .height = 1};
    if (index != MK_NONE) must(mk_scene_get_texture(scene, (uint32_t)index, &image, sizeof image, &error));
    return new_texture(GL_SRGB8_ALPHA8, (int)image.width, (int)image.height, image.pixels, image.is_palette ? GL_NEAREST : GL_LINEAR);
}

static bricks upload_bricks(const mk_scene *scene) {
    mk_mesh *mesh = mk_mesh_create();
    mk_mesh_info info;
    must(mk_scene_flatten(scene, mesh, &error));
    mk_mesh_get_info(mesh, &info, sizeof info);
    bricks made = {new_array(), calloc(info.submesh_count, sizeof(batch)), info.submesh_count, info.bounds};
    require(made.batches != NULL, "there is too little memory");

    size_t bytes = info.vertex_count * sizeof(vertex), index_bytes = info.index_count * sizeof(uint32_t);
    vertex *first = map_anew(GL_ARRAY_BUFFER, bytes);
    mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, first->position, bytes, sizeof(vertex)},
        {MK_NORMAL, MK_FLOAT32X3, first->normal, bytes - offsetof(vertex, normal), sizeof(vertex)},
        {MK_UV0, MK_FLOAT32X2, first->uv0, bytes - offsetof(vertex, uv0), sizeof(vertex)},
        {MK_UV2, MK_FLOAT32X2, first->uv2, bytes - offsetof(vertex, uv2), sizeof(vertex)},
        {MK_INDEX, MK_UINT32, map_anew(GL_ELEMENT_ARRAY_BUFFER, index_bytes), index_bytes, 0},
    };
    must(mk_mesh_write(mesh, streams, 5, &error));
    gl.UnmapBuffer(GL_ARRAY_BUFFER);
    gl.UnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);

    for (uint32_t i = 0; i < made.batch_count; i++) {
        batch *next = &made.batches[i];
        mk_material material;
        must(mk_mesh_get_submesh(mesh, i, &next->submesh, sizeof next->submesh, &error));
        must(mk_scene_get_material(scene, next->submesh.material, &material, sizeof material, &error));
        next->material = plastic_of(&material);
        next->texture = upload_texture(scene, material.texture);
    }
    mk_mesh_destroy(mesh);
    return made;
}

/* Draws either the glass or all the rest. */
static void draw_bricks(const bricks *model, int is_glass) {
    gl.BindVertexArray(model->array);
    for (const batch *next = model->batches; next < model->batches + model->batch_count; next++) {
        if ((next->material.blends > 0) != is_glass) continue;
        set_block(MATERIAL_BLOCK, &next->material, sizeof next->material);
        gl.BindTexture(GL_TEXTURE_2D, next->texture);
        void *first = (void *)(next->submesh.first_index * sizeof(uint32_t));
        gl.DrawElements(GL_TRIANGLES, (GLsizei)next->submesh.index_count, GL_UNSIGNED_INT, first);
    }
}

#endif
