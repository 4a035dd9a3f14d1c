/* Callbacks, and what a host may do around a call. */
#include <fenv.h>

#include "tests.h"

static int32_t level_ground(void *calls, const mk_ray *rays, mk_hit *hits, size_t count) {
    ++*(int *)calls;
    for (size_t i = 0; i < count; i++) {
        CHECK(rays[i].direction.y == -1 && rays[i].origin.y > 0.5f);
        hits[i].point = (mk_vec3){rays[i].origin.x, -2, rays[i].origin.z};
        hits[i].normal = (mk_vec3){0, 1, 0};
    }
    return 0;
}

void rays_go_out_in_one_batch_or_in_two_calls(mk_mesh *mesh) {
    mk_error error;
    mk_pipe_desc pipe;
    mk_pipe_site site;
    size_t needed = 0, count = 0;
    int calls = 0;
    mk_pipe_desc_init(&pipe, sizeof pipe);
    mk_pipe_site_init(&site, sizeof site);
    pipe.height_smoothing_steps = 0;
    FAILS(mk_pipe_get_rays(mesh, &pipe, 1, NULL, NULL, 0, &needed, &error), MK_ERROR_BUFFER_TOO_SMALL, "capacity is 0");
    mk_ray *rays = calloc(needed, sizeof *rays);
    mk_hit *hits = calloc(needed, sizeof *hits);
    FAILS(mk_pipe_get_rays(mesh, &pipe, 1, NULL, rays, needed - 1, &count, &error), MK_ERROR_BUFFER_TOO_SMALL, "rays");
    CHECK(count == needed && rays[0].direction.y == 0);
    FAILS(mk_pipe_get_rays(mesh, &pipe, 1, NULL, NULL, needed, &count, &error), MK_ERROR_INVALID_ARGUMENT, "rays is null");
    OK(mk_pipe_get_rays(mesh, &pipe, 1, &site, rays, needed, &count, &error));
    CHECK(count == needed && info_of(mesh).vertex_count == TERRAIN_VERTICES);
    level_ground(&calls, rays, hits, count);
    site.hits = hits;
    site.hit_count = count - 1;
    FAILS(mk_pipe_build(mesh, &pipe, 1, &site, &error), MK_ERROR_INVALID_ARGUMENT, "hits for");
    site.hit_count = count;
    OK(mk_pipe_build(mesh, &pipe, 1, &site, &error));
    mk_bounds in_two_calls = info_of(mesh).bounds;
    CHECK(in_two_calls.min.y > -2.002f && in_two_calls.min.y < -1.998f);

    site.ground = level_ground;
    site.ground_user = &calls;
    FAILS(mk_pipe_build(mesh, &pipe, 1, &site, &error), MK_ERROR_INVALID_ARGUMENT, "more than one");
    site.hits = NULL;
    site.hit_count = 0;
    OK(mk_pipe_build(mesh, &pipe, 1, &site, &error));
    mk_bounds in_one = info_of(mesh).bounds;
    CHECK(calls == 2 && memcmp(&in_one, &in_two_calls, sizeof in_one) == 0);

    const mk_pipe_desc three[] = {pipe, pipe, pipe};
    OK(mk_pipe_build(mesh, three, 3, &site, &error));
    CHECK(calls == 3);
    free(hits);
    free(rays);
}

static int32_t broken_ground(void *user, const mk_ray *rays, mk_hit *hits, size_t count) {
    (void)user, (void)rays, (void)hits, (void)count;
    return 42;
}

static int32_t build_with_progress(mk_mesh *mesh, mk_progress_fn progress, mk_error *error) {
    mk_options options;
    mk_pipe_desc pipe;
    mk_options_init(&options, sizeof options);
    options.progress = progress;
    options.progress_user = mesh;
    CHECK(mk_mesh_set_options(mesh, &options, NULL) == MK_OK);
    mk_pipe_desc_init(&pipe, sizeof pipe);
    return mk_pipe_build(mesh, &pipe, 1, NULL, error);
}

static int32_t cancel(void *user, float share) {
    (void)user, (void)share;
    return 1;
}

void a_failing_callback_keeps_the_last_mesh(mk_mesh *mesh) {
    mk_error error;
    mk_pipe_desc pipe;
    mk_pipe_desc_init(&pipe, sizeof pipe);
    mk_pipe_site site;
    mk_pipe_site_init(&site, sizeof site);
    site.ground = broken_ground;
    FAILS(mk_pipe_build(mesh, &pipe, 1, &site, &error), MK_ERROR_CANCELED, "ground callback returned 42");
    FAILS(build_with_progress(mesh, cancel, &error), MK_ERROR_CANCELED, "progress callback");
    CHECK(info_of(mesh).vertex_count == TERRAIN_VERTICES);
}

static int32_t call_back_in(void *mesh, float share) {
    mk_error error;
    mk_terrain_desc terrain;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    FAILS(mk_terrain_build(mesh, &terrain, &error), MK_ERROR_BUSY, "in use");
    FAILS(mk_mesh_write(mesh, NULL, 0, &error), MK_ERROR_BUSY, "in use");
    return share == 0;
}

void a_callback_cannot_use_the_busy_mesh(mk_mesh *mesh) {
    mk_error error;
    FAILS(build_with_progress(mesh, call_back_in, &error), MK_ERROR_CANCELED, "progress");
    OK(mk_mesh_write(mesh, NULL, 0, &error));
}

static int32_t destroy_at_the_start(void *mesh, float share) {
    if (share == 0) mk_mesh_destroy(mesh);
    return 0;
}

void a_callback_may_destroy_the_mesh(mk_mesh *mesh) {
    mk_error error;
    (void)mesh;
    OK(build_with_progress(mk_mesh_create(), destroy_at_the_start, &error));
}

#ifdef __wasm__
#define HOSTS_MODE FE_TONEAREST /* WebAssembly has no other. */
#else
#define HOSTS_MODE FE_UPWARD
#endif

void the_hosts_float_mode_changes_nothing(mk_mesh *mesh) {
    static float normals[2][TERRAIN_VERTICES][3];
    const int modes[] = {HOSTS_MODE, FE_TONEAREST};
    mk_error error;
    mk_terrain_desc terrain;
    mk_terrain_desc_init(&terrain, sizeof terrain);
    for (int i = 0; i < 2; i++) {
        mk_stream stream = {MK_NORMAL, MK_FLOAT32X3, normals[i], sizeof normals[i], 0};
        CHECK(fesetround(modes[i]) == 0);
        OK(mk_terrain_build(mesh, &terrain, &error));
        OK(mk_mesh_write(mesh, &stream, 1, &error));
        CHECK(fegetround() == modes[i]);
    }
    CHECK(memcmp(normals[0], normals[1], sizeof normals[0]) == 0);
}
