/* Eight threads rebuild small meshes of every generator. The heap in use must not grow. */
#include "samples.h"

#include <pthread.h>

enum { THREADS = 8, GENERATORS = 5, WARM_ROUNDS = 10 };

static struct {
    const mk_terrain_desc *terrain;
    const mk_surface_desc *surface;
    const mk_pipe_desc *pipes;
    const mk_voxel_desc *voxels;
    const mk_voxel_world *world;
    const mk_ldraw_desc *ldraw;
    const mk_ldraw_library *library;
    long rounds, heap[2];
    pthread_barrier_t all;
} shared;

/* What varies comes round again every 5 rounds, so the end can be compared with the warm start. */
static void rebuild(mk_mesh *mesh, mk_scene *scene, long round) {
    mk_error error;
    mk_terrain_desc ground = *shared.terrain;
    mk_surface_desc sheet = *shared.surface;
    const buffer *model = file_named("model.mpd");
    char formula[48];
    sprintf(formula, "sqrt(x + k) * %ld.5", round + 100000);
    ground.seed = (int32_t)round, ground.rows += (int32_t)(round % 5), sheet.formula = formula;
    OK(mk_terrain_build(mesh, &ground, &error));
    OK(mk_surface_build(mesh, &sheet, &error));
    OK(mk_pipe_build(mesh, shared.pipes, 1, NULL, &error));
    OK(mk_voxel_world_build_chunk(shared.world, &(mk_int3){0, 0, 0}, shared.voxels, mesh, &error));
    OK(mk_ldraw_load_bytes(scene, shared.library, "model.mpd", model->bytes, model->length, shared.ldraw, &error));
    OK(mk_scene_flatten(scene, mesh, &error));
}

static void measure(int when) {
    if (pthread_barrier_wait(&shared.all) == PTHREAD_BARRIER_SERIAL_THREAD) shared.heap[when] = heap_in_use();
    pthread_barrier_wait(&shared.all);
}

static void *work(void *unused) {
    mk_mesh *mesh = mk_mesh_create();
    mk_scene *scene = mk_scene_create();
    for (long round = 0; round < WARM_ROUNDS; round++) rebuild(mesh, scene, round);
    measure(0);
    for (long round = 0; round < shared.rounds; round++) rebuild(mesh, scene, WARM_ROUNDS + round);
    measure(1);
    mk_scene_destroy(scene);
    mk_mesh_destroy(mesh);
    return unused;
}

void rebuild_on_eight_threads(long rebuilds) {
    trying("%ld rebuilds on eight threads", rebuilds);
    shared.terrain = terrain(GRID), shared.surface = surface(MK_SURFACE_HEIGHT, false), shared.pipes = pipes();
    shared.voxels = voxel_desc(true), shared.world = world(), shared.ldraw = ldraw_desc(PLAIN), shared.library = library();
    shared.rounds = rebuilds / THREADS / GENERATORS;
    CHECK(pthread_barrier_init(&shared.all, NULL, THREADS) == 0);
    on_small_stacks(work, THREADS);
    /* malloc may round a block up. One least block lost in each round would be 480,000 bytes. */
    if (shared.heap[1] > shared.heap[0] + 16384) fault("the heap grew from %ld to %ld bytes", shared.heap[0], shared.heap[1]);
    if (stride == 1) printf("guards: %ld bytes of heap before %ld rebuilds, %ld after\n", shared.heap[0], rebuilds, shared.heap[1]);
    calls_made += rebuilds;
    destroy_handles();
    forget_blocks();
}
