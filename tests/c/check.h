/* The checks that the C and C++ tests share. Each failure ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <meshkiln.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, "", __FILE__, __LINE__)

/* These two need an mk_error named `error`, which `call` fills. */
#define OK(call) check((call) == MK_OK, #call, error.message, __FILE__, __LINE__)
#define FAILS(call, status, words)                                                           \
    check((call) == (status) && error.code == (status) && strstr(error.message, words) != 0, \
          #call, error.message, __FILE__, __LINE__)

static inline void check(int holds, const char *what, const char *message, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n%s\n", file, line, what, message);
    exit(1);
}

static inline mk_mesh_info info_of(const mk_mesh *mesh) {
    mk_mesh_info info;
    CHECK(mk_mesh_get_info(mesh, &info, sizeof info) == MK_OK);
    return info;
}

/* A file of up to 4,096 bytes, for `keep` to fill as a mk_write_fn. */
typedef struct {
    uint8_t bytes[4096];
    size_t length;
} kept_file;

static inline int32_t keep(void *user, const uint8_t *bytes, size_t length) {
    kept_file *file = (kept_file *)user;
    if (file == NULL || length > sizeof file->bytes) return 5;
    memcpy(file->bytes, bytes, file->length = length);
    return 0;
}

#endif
