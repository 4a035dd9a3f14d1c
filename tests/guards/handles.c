/* The handles of one trial, and what they hold. */
#include "guards.h"

#include <math.h>

#include "samples.h"

static struct {
    handle_kind kind;
    void *pointer;
} handles[8];
static size_t used;

handle_kind handle_kind_of(const type *handle) {
    const char *names[] = {"mk_mesh", "mk_scene", "mk_builder", "mk_voxel_world", "mk_ldraw_library"};
    handle_kind which = MESH;
    while (strcmp(names[which], handle->name) != 0) CHECK(++which < COUNT(names));
    return which;
}

void *own(handle_kind which, void *handle) {
    CHECK(used < COUNT(handles));
    handles[used].kind = which;
    return handles[used++].pointer = handle;
}

void *first_handle(handle_kind which) {
    for (size_t i = 0; i < used; i++)
        if (handles[i].kind == which) return handles[i].pointer;
    return NULL;
}

void *empty_handle(handle_kind which) {
    switch (which) {
    case MESH: return empty_mesh();
    case SCENE: return empty_scene();
    case BUILDER: return empty_builder();
    case WORLD: return own(WORLD, mk_voxel_world_create());
    default: return empty_library();
    }
}

void destroy_handles(void) {
    for (; used > 0; used--) {
        void *handle = handles[used - 1].pointer;
        switch (handles[used - 1].kind) {
        case MESH: mk_mesh_destroy(handle); break;
        case SCENE: mk_scene_destroy(handle); break;
        case BUILDER: mk_builder_destroy(handle); break;
        case WORLD: mk_voxel_world_destroy(handle); break;
        case LIBRARY: mk_ldraw_library_destroy(handle); break;
        }
    }
}

uint64_t mix(uint64_t digest, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    for (uint64_t word; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        digest = (digest ^ digest >> 29 ^ word) * 0x9E3779B97F4A7C15u;
    }
    while (size-- > 0) digest = (digest ^ *at++) * 0x100000001B3u + 1;
    return digest;
}

static int32_t mix_in(void *digest, const uint8_t *bytes, size_t length) {
    *(uint64_t *)digest = mix(*(uint64_t *)digest, bytes, length);
    return 0;
}

/* Each of these gives 0 for a handle that is busy. */

static uint64_t digest_of_mesh(const mk_mesh *mesh) {
    mk_error error;
    mk_mesh_info info;
    if (mk_mesh_get_info(mesh, &info, sizeof info) == MK_ERROR_BUSY) return 0;
    size_t count = (size_t)info.vertex_count, stride_bytes = 14 * sizeof(float), size = count * stride_bytes;
    size_t index_count = (size_t)info.index_count;
    float *floats = malloc(size + stride_bytes);
    uint32_t *indices = malloc(index_count * 4 + 4);
    mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, floats, size, stride_bytes},   {MK_NORMAL, MK_FLOAT32X3, floats + 3, size, stride_bytes},
        {MK_TANGENT, MK_FLOAT32X4, floats + 6, size, stride_bytes}, {MK_UV0, MK_FLOAT32X2, floats + 10, size, stride_bytes},
        {MK_UV1, MK_FLOAT32X2, floats + 12, size, stride_bytes},    {MK_INDEX, MK_UINT32, indices, index_count * 4, 0},
    };
    OK(mk_mesh_write(mesh, streams, COUNT(streams), &error));
    size_t finite = 0, within = 0;
    while (finite < count * 14 && isfinite(floats[finite])) finite++;
    while (within < index_count && indices[within] < count) within++;
    if (finite < count * 14) fault("float %zu of vertex %zu is %g", finite % 14, finite / 14, floats[finite]);
    if (within < index_count) fault("an index is past the vertices");
    uint64_t digest = mix(mix(mix(1, &info, sizeof info), floats, size), indices, index_count * 4);
    free(indices);
    free(floats);
    return digest;
}

static uint64_t digest_of_scene(const mk_scene *scene) {
    mk_error error;
    mk_scene_info info;
    if (mk_scene_get_info(scene, &info, sizeof info) == MK_ERROR_BUSY) return 0;
    mk_mesh *flat = mk_mesh_create();
    OK(mk_scene_flatten(scene, flat, &error));
    uint64_t digest = mix(digest_of_mesh(flat), &info, sizeof info);
    mk_mesh_destroy(flat);
    return digest;
}

static uint64_t digest_of_builder(const mk_builder *builder) {
    mk_error error;
    mk_builder_info info;
    if (mk_builder_get_info(builder, &info, sizeof info) == MK_ERROR_BUSY) return 0;
    /* An edit that fails may use up the number that the next would have had. */
    info.revision = 0;
    uint64_t digest = mix(1, &info, sizeof info);
    OK(mk_builder_save(builder, MK_LDRAW_MPD, mix_in, &digest, &error));
    return digest;
}

static uint64_t digest_of_world(const mk_voxel_world *world) {
    mk_error error;
    mk_voxel_world_info info;
    if (mk_voxel_world_get_info(world, &info, sizeof info) == MK_ERROR_BUSY) return 0;
    uint64_t digest = mix(1, &info, sizeof info);
    OK(mk_voxel_world_save(world, mix_in, &digest, &error));
    return digest;
}

uint64_t digest_of_handles(void) {
    uint64_t digests[COUNT(handles)] = {0};
    for (size_t i = 0; i < used; i++) {
        switch (handles[i].kind) {
        case MESH: digests[i] = digest_of_mesh(handles[i].pointer); break;
        case SCENE: digests[i] = digest_of_scene(handles[i].pointer); break;
        case BUILDER: digests[i] = digest_of_builder(handles[i].pointer); break;
        case WORLD: digests[i] = digest_of_world(handles[i].pointer); break;
        case LIBRARY: break;
        }
    }
    return mix(0, digests, sizeof digests);
}
