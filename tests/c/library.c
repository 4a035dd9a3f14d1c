/* LDraw libraries behind a callback, and packs. */
#include "tests.h"

static const char MODEL[] = "0 Two wedges\n1 4 0 0 0 1 0 0 0 1 0 0 0 1 wedge.dat\n0 STEP\n1 4 9 0 0 1 0 0 0 1 0 0 0 1 wedge.dat\n";

static int32_t read_wedge(void *status, const char *path, const uint8_t **bytes, size_t *length) {
    static const uint8_t wedge[] = "0 Wedge\n0 Author: Its maker\n0 BFC CERTIFY\n3 16 0 0 0 3 0 0 0 0 2\n";
    if (strcmp(path, "parts/wedge.dat") != 0) return 0;
    *bytes = wedge;
    *length = sizeof wedge - 1;
    return *(int32_t *)status;
}

static void check_wedges(const mk_scene *scene) {
    mk_error error;
    mk_node node;
    mk_source source;
    mk_part_line line;
    OK(mk_scene_get_node(scene, 2, &node, sizeof node, &error));
    OK(mk_scene_get_part_line(scene, 0, &line, sizeof line, &error));
    OK(mk_scene_get_source(scene, line.source, &source, sizeof source, &error));
    CHECK(node.step == 1 && node.source == (int32_t)line.source && line.count == 2 && line.color_code == 4);
    CHECK(strcmp(source.title, "Wedge") == 0 && strcmp(source.author, "Its maker") == 0);
}

void a_library_can_be_read_through_a_callback(mk_mesh *mesh) {
    mk_error error;
    mk_ldraw_desc desc;
    mk_ldraw_library *library = NULL;
    mk_scene *scene = mk_scene_create();
    const uint8_t *model = (const uint8_t *)MODEL;
    const char *name = NULL;
    int32_t status = 7;
    mk_ldraw_desc_init(&desc, sizeof desc);
    OK(mk_ldraw_library_open_reader("pak", read_wedge, &status, &library, &error));
    OK(mk_ldraw_library_get_name(library, &name, &error));
    CHECK(strcmp(name, "pak") == 0);
    FAILS(mk_ldraw_load_bytes(scene, library, "a.ldr", model, strlen(MODEL), &desc, &error), MK_ERROR_CANCELED,
          "parts/wedge.dat: the read callback returned 7");
    status = 0;
    OK(mk_ldraw_load_bytes(scene, library, "a.ldr", model, strlen(MODEL), &desc, &error));
    desc.resolution = 3;
    FAILS(mk_ldraw_load_sample(scene, &desc, &error), MK_ERROR_INVALID_ARGUMENT, "resolution is 3");
    mk_ldraw_library_destroy(library);
    check_wedges(scene);
    OK(mk_scene_flatten_group(scene, 0, mesh, &error));
    CHECK(info_of(mesh).index_count == 6);
    mk_scene_destroy(scene);
}

static int32_t load_the_pack(void *scene, const uint8_t *bytes, size_t length) {
    mk_ldraw_desc desc;
    mk_ldraw_desc_init(&desc, sizeof desc);
    return mk_ldraw_load_bytes(scene, NULL, "pack.zip", bytes, length, &desc, NULL);
}

void a_pack_loads_with_no_library(mk_mesh *mesh) {
    const char *path = "meshkiln-wedges.ldr";
    mk_error error;
    mk_ldraw_desc desc;
    mk_ldraw_library *library = NULL;
    mk_scene *scene = mk_scene_create(), *unpacked = mk_scene_create();
    int32_t status = 0;
    (void)mesh;
    mk_ldraw_desc_init(&desc, sizeof desc);
    OK(mk_ldraw_library_open_reader("pak", read_wedge, &status, &library, &error));
#ifdef __EMSCRIPTEN__
    FAILS(mk_ldraw_pack_file(scene, library, path, &desc, load_the_pack, unpacked, &error), MK_ERROR_IO, "WebGL");
#else
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL && fputs(MODEL, file) >= 0 && fclose(file) == 0);
    int32_t refused = mk_ldraw_pack_file(scene, library, path, &desc, load_the_pack, NULL, NULL);
    int32_t packed = mk_ldraw_pack_file(scene, library, path, &desc, load_the_pack, unpacked, &error);
    CHECK(remove(path) == 0 && refused == MK_ERROR_CANCELED);
    OK(packed);
    check_wedges(unpacked);
#endif
    mk_ldraw_library_destroy(library);
    mk_scene_destroy(unpacked);
    mk_scene_destroy(scene);
}

static int32_t cancel(void *user, float share) {
    (void)user;
    return share >= 0;
}

void a_library_is_searched_and_lists_its_colours(mk_mesh *mesh) {
    mk_error error;
    mk_options options;
    mk_ldraw_part part;
    mk_material red;
    mk_ldraw_library *library = NULL;
    uint32_t found[2] = {0, 77}, codes[100];
    const char *categories[10];
    size_t count;
    (void)mesh;
    mk_options_init(&options, sizeof options);
    options.progress = cancel;
    FAILS(mk_ldraw_library_search(NULL, "", NULL, NULL, 0, &count, &error), MK_ERROR_INVALID_ARGUMENT, "library is null");
    OK(mk_ldraw_library_open_builtin(&library, &error));
    FAILS(mk_ldraw_library_read_catalog(library, &options, &error), MK_ERROR_CANCELED, "progress");

    OK(mk_ldraw_library_search(library, "2 x 4", NULL, found, 1, &count, &error));
    OK(mk_ldraw_library_get_part(library, found[0], &part, sizeof part, &error));
    CHECK(count == 2 && found[1] == 77 && strcmp(part.name, "brick-2x4.dat") == 0);
    OK(mk_ldraw_library_search(library, "2x4", "Plate", found, 2, &count, &error));
    OK(mk_ldraw_library_get_part(library, found[0], &part, sizeof part, &error));
    CHECK(count == 1 && strcmp(part.title, "Plate 2 x 4") == 0 && strcmp(part.category, "Plate") == 0);
    FAILS(mk_ldraw_library_search(library, NULL, NULL, found, 2, &count, &error), MK_ERROR_INVALID_ARGUMENT, "query is null");
    FAILS(mk_ldraw_library_get_part(library, 1000, &part, sizeof part, &error), MK_ERROR_INVALID_ARGUMENT, "no part 1000");

    FAILS(mk_ldraw_library_get_categories(library, NULL, 0, &count, &error), MK_ERROR_BUFFER_TOO_SMALL, "6 categories");
    OK(mk_ldraw_library_get_categories(library, categories, count, &count, &error));
    CHECK(strcmp(categories[0], "Brick") == 0 && strcmp(categories[5], "Wheel") == 0);
    OK(mk_ldraw_library_get_colors(library, codes, 100, &count, &error));
    OK(mk_ldraw_library_get_material(library, codes[4], &red, sizeof red, &error));
    CHECK(codes[4] == 4 && strcmp(red.name, "Red") == 0 && red.color[0] == 0xBC);
    FAILS(mk_ldraw_library_get_material(library, 9999, &red, sizeof red, &error), MK_ERROR_INVALID_ARGUMENT, "no colour 9999");
    mk_ldraw_library_destroy(library);
}
