/* Welding, simplifying and submeshes. */
#include <math.h>

#include "tests.h"

void a_mesh_of_your_own_is_welded_and_simplified(mk_mesh *mesh) {
    /* A strip of four squares, as triangles that share nothing. The last square has its own material. */
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    float positions[24][3] = {{0}};
    uint32_t indices[24];
    for (uint32_t i = 0; i < 24; i++) {
        positions[i][0] = (float)((int)(i / 6) + corners[i % 6][0]);
        positions[i][2] = (float)corners[i % 6][1];
        indices[i] = i;
    }
    const mk_stream streams[] = {
        {MK_POSITION, MK_FLOAT32X3, positions, sizeof positions, 0},
        {MK_INDEX, MK_UINT32, indices, sizeof indices, 0},
    };
    const uint32_t counts[] = {18, 0, 6};
    mk_error error;
    OK(mk_mesh_read(mesh, streams, 2, 24, 24, &error));
    OK(mk_mesh_set_submeshes(mesh, counts, 3, &error));

    mk_weld_desc weld;
    mk_weld_desc_init(&weld, sizeof weld);
    OK(mk_mesh_weld(mesh, &weld, &error));
    CHECK(info_of(mesh).vertex_count == 8 + 4 && info_of(mesh).index_count == 24);

    mk_simplify_desc simplify;
    mk_simplify_desc_init(&simplify, sizeof simplify);
    simplify.share = 0;
    simplify.lock_borders = 1;
    OK(mk_mesh_simplify(mesh, &simplify, NULL, &error));
    CHECK(info_of(mesh).index_count == 24);

    float deviation = -1;
    mk_submesh last;
    simplify.lock_borders = 0;
    simplify.max_error = 0.01f;
    OK(mk_mesh_simplify(mesh, &simplify, &deviation, &error));
    OK(mk_mesh_get_submesh(mesh, 1, &last, sizeof last, &error));
    CHECK(deviation == 0 && info_of(mesh).index_count == 12 && last.material == 2 && last.bounds.min.x == 3);
}

void a_bad_edit_is_named_and_changes_nothing(mk_mesh *mesh) {
    const int32_t invalid = MK_ERROR_INVALID_ARGUMENT;
    const uint32_t counts[] = {3, 4};
    float deviation = -1;
    mk_error error;
    mk_weld_desc weld;
    mk_simplify_desc simplify;
    mk_weld_desc_init(&weld, sizeof weld);
    mk_simplify_desc_init(&simplify, sizeof simplify);
    FAILS(mk_mesh_weld(NULL, &weld, &error), invalid, "mesh is null");
    FAILS(mk_mesh_weld(mesh, NULL, &error), invalid, "mk_weld_desc is null");
    FAILS(mk_mesh_simplify(mesh, NULL, &deviation, &error), invalid, "mk_simplify_desc is null");
    FAILS(mk_mesh_set_submeshes(mesh, NULL, 2, &error), invalid, "index_counts is null");
    FAILS(mk_mesh_set_submeshes(mesh, counts, 2, &error), invalid, "index_counts[1] is 4");
    FAILS(mk_mesh_set_submeshes(mesh, counts, 1, &error), invalid, "it must be 3750");
    weld.distance = NAN;
    FAILS(mk_mesh_weld(mesh, &weld, &error), invalid, "weld: distance is NaN");
    simplify.triangles = -1;
    FAILS(mk_mesh_simplify(mesh, &simplify, &deviation, &error), invalid, "simplify: triangles is -1");
    CHECK(deviation == -1 && info_of(mesh).vertex_count == TERRAIN_VERTICES);
}
