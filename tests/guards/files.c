/* The sample files, small and large, in memory and on disk. */
#include "samples.h"

#include <stdarg.h>
#include <sys/stat.h>

static struct {
    const char *name;
    buffer content;
} files[2][12];

int32_t append_bytes(void *user, const uint8_t *bytes, size_t length) {
    buffer *to = user;
    CHECK((to->bytes = realloc(to->bytes, (to->length + length) / 4096 * 4096 + 4096)) != NULL);
    memcpy(to->bytes + to->length, bytes, length);
    to->bytes[to->length += length] = 0;
    return 0;
}

void append(buffer *to, const char *format, ...) {
    char line[512];
    va_list values;
    va_start(values, format);
    append_bytes(to, (uint8_t *)line, (size_t)vsprintf(line, format, values));
    va_end(values);
}

void append_placement(buffer *to, int color, int x, int y, int z, const char *name, int number) {
    append(to, "1 %d %d %d %d 1 0 0 0 1 0 0 0 1 %s", color, x, y, z, name);
    append(to, number < 0 ? "\n" : "%d.ldr\n", number);
}

#define WORDS(to, ...) append_bytes(to, (uint8_t *)(int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}))
#define CHUNK(to, id, size, ...) (append(to, id), WORDS(to, size, 0, __VA_ARGS__))
/* "_f" and "_t", each with its length. */
#define ENTRY(to, key, value) (WORDS(to, 2), append(to, key), WORDS(to, sizeof value - 1), append(to, value))

buffer vox_file(int32_t models, int32_t side, int32_t depth) {
    buffer file = {0};
    int32_t cells = side * side * side, id = 2;
    append(&file, "VOX "), WORDS(&file, 200), append(&file, "MAIN"), WORDS(&file, 0, 0);
    for (int32_t model = 0; model < models; model++) {
        /* Only the first is large. Each has every third of its cells. */
        int32_t count = model ? 1 : (cells + 2) / 3;
        CHUNK(&file, "SIZE", 12, side, side, side);
        CHUNK(&file, "XYZI", 4 + 4 * count, count);
        for (int32_t i = 0; i < 3 * count; i += 3) WORDS(&file, i % side | i / side % side << 8 | i / side / side << 16 | (1 + i % 5) << 24);
    }
    CHUNK(&file, "nTRN", 28, 0, 0, 1, -1, -1, 1, 0);
    CHUNK(&file, "nGRP", 12 + 4 * models, 1, 0, models);
    for (int32_t model = 0; model < models; model++) WORDS(&file, 2 + model * 2 * depth);
    for (int32_t model = 0; model < models; model++) {
        for (int32_t level = 1; level < depth; level++, id += 2) {
            CHUNK(&file, "nTRN", 28, id, 0, id + 1, -1, 0, 1, 0);
            CHUNK(&file, "nGRP", 16, id + 1, 0, 1, id + 2);
        }
        CHUNK(&file, "nTRN", 58, id, 0, id + 1, -1, 0, 2, 0, 2), ENTRY(&file, "_f", "2"), ENTRY(&file, "_t", "6 0 0");
        CHUNK(&file, "nSHP", 20, id + 1, 0, 1, model, 0);
        id += 2;
    }
    CHUNK(&file, "LAYR", 12, 0, 0, -1);
    memcpy(file.bytes + 16, &(int32_t){(int32_t)file.length - 20}, 4);
    return file;
}

static const char BOX[] =
    "0 Box\n0 BFC CERTIFY CCW\n2 24 0 0 0 20 0 0\n4 16 0 0 0 20 0 0 20 0 20 0 0 20\n4 16 0 8 0 0 8 20 20 8 20 20 8 0\n"
    "4 16 0 0 0 0 8 0 20 8 0 20 0 0\n4 16 0 0 20 20 0 20 20 8 20 0 8 20\n4 16 0 0 0 0 0 20 0 8 20 0 8 0\n4 16 20 0 0 20 8 0 20 8 20 20 0 20\n";

/* A print on a roof of many faces. */
static buffer roof(void) {
    buffer file = {0};
    append(&file, "0 Roof\n0 BFC CERTIFY CCW\n0 !TEXMAP START PLANAR 0 0 0 9 0 0 0 0 9 black.png\n");
    for (int i = 0; i < SIZED(1, 1600); i++) {
        int x = i % 40, z = i / 40, y = x % 8 / 4, next = (x + 1) % 8 / 4;
        append(&file, "4 16 %d %d %d %d %d %d %d %d %d %d %d %d\n", x, y, z, x + 1, next, z, x + 1, next, z + 1, x, y, z + 1);
        append(&file, "2 24 %d %d %d %d %d %d\n%s", x, y, z, x, y, z + 1, i == SIZED(0, 800) ? "0 !TEXMAP END\n" : "");
    }
    return file;
}

/* Many of all that a model can have: parts, submodels, steps, colours and missing files. */
static buffer model(void) {
    buffer file = {0};
    int count = SIZED(1, 600);
    append(&file, "0 FILE top.ldr\n");
    append_placement(&file, 4, 0, -9, 0, "roof.dat", -1);
    for (int i = 0; i < count; i++) {
        append_placement(&file, 0x2000000 + i, i % 10 * 20, i / 100 * 8, i / 10 % 10 * 20, "sub", i);
        append_placement(&file, 4, 0, 0, 0, "missing", i);
        append(&file, "0 STEP\n");
    }
    for (int i = 0; i < count; i++) {
        append(&file, "0 FILE sub%d.ldr\n%s", i, i % 2 ? "3 16 0 1 0 9 1 0 0 1 9\n" : "");
        append_placement(&file, 16, 0, 0, 0, "box.dat", -1);
    }
    append(&file, "0 !DATA black.png\n0 !: %s\n",
           SIZED("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABAQAAAAA3bvkkAAAACklEQVR42mNgAAAAAgAB5Sfe/AAAAABJRU5ErkJggg==",
                 "iVBORw0KGgoAAAANSUhEUgAAAIAAAACAAQAAAADrRVxmAAAAGUlEQVR42mNgGAWjYBSMglEwCkbBKKAvAAAIgAABw1fMHQAAAABJRU5ErkJggg=="));
    return file;
}

/* Towers of built-in bricks, and a part that is missing. */
static buffer bricks(void) {
    buffer file = {0};
    append(&file, "0 FILE top.ldr\n");
    for (int i = 0; i < SIZED(2, 2000); i++) append_placement(&file, 4, i / 2 % 40 * 20, i % 2 * -24, i / 80 * 20, "brick-1x1.dat", -1);
    for (int i = 0; i < SIZED(1, 600); i++) append(&file, "0 STEP\n"), append_placement(&file, 1, -40, i * -24, 0, "sub", i);
    for (int i = 0; i < SIZED(1, 600); i++) append(&file, "0 FILE sub%d.ldr\n", i), append_placement(&file, 16, 0, 0, 0, i ? "brick-1x1.dat" : "missing.dat", -1);
    return file;
}

static buffer listed(const char *line, int count) {
    buffer file = {0};
    for (int i = 0; i < count; i++) append(&file, line, i, i);
    return file;
}

char *path_of(const char *name) {
    char path[64];
    sprintf(path, "%s/%s", SIZED("small", "large"), name);
    return text(path);
}

const buffer *file_named(const char *name) {
    for (size_t i = 0; files[is_large][i].name; i++)
        if (strcmp(files[is_large][i].name, name) == 0) return &files[is_large][i].content;
    return NULL;
}

int32_t read_part(void *user, const char *path, const uint8_t **bytes, size_t *length) {
    char name[300];
    (void)user;
    snprintf(name, sizeof name, "ldraw/%s", strncmp(path, "parts/box", 9) ? path : "parts/box.dat");
    const buffer *found = file_named(name);
    if (found) *bytes = found->bytes, *length = found->length;
    return called_back();
}

int32_t take_file(void *user, const uint8_t *bytes, size_t length) {
    (void)user;
    CHECK(length > 0 && mix(0, bytes, length) != 0);
    return called_back();
}

static void add(const char *name, buffer content) {
    size_t i = 0;
    while (files[is_large][i].name) i++;
    files[is_large][i].name = name, files[is_large][i].content = content;
    FILE *file = fopen(path_of(name), "wb");
    CHECK(file && fwrite(content.bytes, 1, content.length, file) == content.length && fclose(file) == 0);
}

void write_sample_files(void) {
    for (int large = stride == 1; large >= 0; large--) {
        mk_error error;
        buffer pack = {0}, cells = {0};
        is_large = large;
        const char *folders[] = {"", "ldraw", "ldraw/p", "ldraw/parts"};
        for (size_t i = 0; i < COUNT(folders); i++) mkdir(path_of(folders[i]), 0777);
        add("ldraw/ldconfig.ldr", listed("0 !COLOUR Shade%d CODE %d VALUE #123456 EDGE #333333\n", SIZED(5, 1500)));
        add("ldraw/parts.lst", listed("box%d.dat Box %d\n", SIZED(2, 1500)));
        add("ldraw/parts/box.dat", listed(BOX, 1));
        add("ldraw/parts/roof.dat", roof());
        add("model.mpd", model());
        add("bricks.mpd", bricks());
        add("scene.vox", vox_file(SIZED(1, 600), SIZED(2, 41), 1));
        OK(mk_ldraw_pack_file(empty_scene(), library(), path_of("model.mpd"), ldraw_desc(PLAIN), append_bytes, &pack, &error));
        add("pack.zip", pack);
        OK(mk_voxel_world_save(world(), append_bytes, &cells, &error));
        add("world", cells);
        destroy_handles();
        forget_blocks();
    }
    CHECK(setenv("LDRAWDIR", "small/ldraw", 1) == 0);
}
