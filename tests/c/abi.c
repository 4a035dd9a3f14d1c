/* Runs the C tests, each on a new mesh that holds the default terrain. */
#include "tests.h"

mk_options test_options;

int main(void) {
    int passed = 0;
#define RUN(test)                                             \
    {                                                         \
        mk_error error;                                       \
        mk_terrain_desc terrain;                              \
        mk_mesh *mesh = mk_mesh_create();                     \
        OK(mk_mesh_set_options(mesh, &test_options, &error)); \
        mk_terrain_desc_init(&terrain, sizeof terrain);       \
        OK(mk_terrain_build(mesh, &terrain, &error));         \
        test(mesh);                                           \
        mk_mesh_destroy(mesh);                                \
        passed++;                                             \
    }
    CHECK(mk_abi_version() == MK_ABI_VERSION);
    mk_options_init(&test_options, sizeof test_options);
    TESTS(RUN)
    GOLDEN_TESTS(RUN)
    test_options.threads = 8;
    GOLDEN_TESTS(RUN)
    printf("C: %d passed, 0 failed\n", passed);
    return 0;
}
