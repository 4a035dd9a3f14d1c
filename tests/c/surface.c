/* Formula surfaces: the caller's function, a source mesh, and a formula's parameters. */
#include "tests.h"

/* Each returns the number that `user` points to. */
static int32_t ramp(void *user, const float *points, float *results, size_t count) {
    for (size_t i = 0; i < count; i++) results[i] = points[2 * i] * 4;
    return *(int32_t *)user;
}

static int32_t wall(void *user, const float *points, float *results, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (points[2 * i] > 1) continue;
        results[3 * i] = 7;
        results[3 * i + 1] = points[2 * i];
        results[3 * i + 2] = points[2 * i + 1];
    }
    return *(int32_t *)user;
}

static int32_t depth(void *user, const float *points, float *results, size_t count) {
    for (size_t i = 0; i < count; i++) results[i] = points[3 * i + 2];
    return *(int32_t *)user;
}

void a_function_stands_in_for_a_formula(mk_mesh *mesh) {
    mk_error error;
    mk_mesh *moved = mk_mesh_create();
    int32_t status = 0;
    mk_surface_desc desc;
    mk_surface_desc_init(&desc, sizeof desc);
    desc.cells_x = desc.cells_z = 4;
    desc.formula = NULL;
    desc.function = ramp;
    desc.function_user = &status;
    OK(mk_surface_build(mesh, &desc, &error));
    CHECK(info_of(mesh).bounds.max.y == 2 && info_of(mesh).warning_count == 0);

    desc.kind = MK_SURFACE_PARAMETRIC;
    desc.function = wall;
    desc.u_range[1] = 2;
    desc.v_range[1] = 3;
    OK(mk_surface_build(mesh, &desc, &error));
    mk_mesh_info info = info_of(mesh);
    CHECK(info.bounds.min.x == 7 && info.bounds.max.y == 1 && info.bounds.max.z == 3);
    CHECK(info.vertex_count == 15 && info.warning_count == 1);
    status = 42;
    FAILS(mk_surface_build(mesh, &desc, &error), MK_ERROR_CANCELED, "returned 42");
    CHECK(info_of(mesh).vertex_count == 15);

    desc.kind = MK_SURFACE_DISPLACEMENT;
    desc.function = depth;
    FAILS(mk_surface_build(moved, &desc, &error), MK_ERROR_INVALID_ARGUMENT, "needs a source");
    desc.source = mesh;
    FAILS(mk_surface_build(mesh, &desc, &error), MK_ERROR_INVALID_ARGUMENT, "the mesh being built");
    FAILS(mk_surface_build(moved, &desc, &error), MK_ERROR_CANCELED, "returned 42");
    status = 0;
    OK(mk_surface_build(moved, &desc, &error));
    CHECK(info_of(moved).bounds.min.x == 4 && info_of(moved).bounds.max.x == 7);
    mk_mesh_destroy(moved);
}

void a_formula_lists_its_parameters(mk_mesh *mesh) {
    const char *formula = "r = Big + cos(v); x = r*cos(u + t); y = k*v; z = big";
    const uint32_t kind = MK_SURFACE_PARAMETRIC;
    mk_error error;
    char names[8] = "";
    (void)mesh;
    FAILS(mk_surface_get_parameters(kind, formula, names, 7, &error), MK_ERROR_BUFFER_TOO_SMALL, "8 is needed");
    FAILS(mk_surface_get_parameters(77, formula, names, 8, &error), MK_ERROR_INVALID_ARGUMENT, "kind is 77");
    FAILS(mk_surface_get_parameters(kind, NULL, names, 8, &error), MK_ERROR_INVALID_ARGUMENT, "formula is null");
    FAILS(mk_surface_get_parameters(MK_SURFACE_HEIGHT, "x +", names, 8, &error), MK_ERROR_PARSE, "column 4");
    CHECK(names[0] == 0);
    OK(mk_surface_get_parameters(kind, formula, names, 8, &error));
    CHECK(strcmp(names, "big t k") == 0);
}
