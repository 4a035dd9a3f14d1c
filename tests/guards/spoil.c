/* Counts through the ways in which one argument, or one field behind it, can be wrong. */
#include "guards.h"

#include <float.h>
#include <math.h>

static const float FLOATS[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e20f, 1e8f, 1e-8f, 1e-20f, 1e-45f, 0, -1};
static const int32_t WORDS[] = {0, 1, -1, 1 << 16, 1 << 23, INT32_MAX, INT32_MIN};
static const int64_t WIDES[] = {0, -1, INT32_MAX, (int64_t)1 << 53, INT64_MAX, INT64_MIN};
/* No array is this long, so the library can know that they lie. */
static const size_t LENGTHS[] = {SIZE_MAX / 2 + 1, SIZE_MAX};

/* The ways still to be passed over, and the one of the last few that is taken. */
static long ahead;
static size_t way;
static size_t needed;
static expectation expected;
static const char *path[8];
static size_t depth;
static char words[256];

const char *spoilt(void) { return words; }

/* Whether the way that is wanted is among the next `count`. */
static bool takes(size_t count) {
    way = (size_t)ahead;
    ahead -= (long)count;
    return ahead < 0;
}

/* `how` may have a place for `number`. */
static bool made(const char *how, double number, expectation outcome) {
    char *end = words;
    for (size_t i = 0; i < depth; i++) end += sprintf(end, "%s%c", path[i], i + 1 < depth ? '.' : ' ');
    sprintf(end, how, number);
    expected = outcome;
    return true;
}

static bool spoil_members(const type *of, uint8_t *at);
static bool spoil_items(const type *of, int stars, uint8_t *at, size_t size);

static bool spoil_text(void **pointer) {
    static char endless[1 << 16];
    const char *texts[] = {"", "\xC3(", "a\n0 FILE b\r", "%s%n", memset(endless, 'a', sizeof endless - 1)};
    if (!takes(COUNT(texts))) return false;
    *pointer = text(texts[way]);
    return made("is bad text %.0f", (double)way, way == 1 ? REFUSAL : ANY_ANSWER);
}

/* Makes each description in an array one of an older or a newer version. */
static void *resized(block *array, size_t old_size, uint32_t size, uint8_t tail) {
    uint8_t old[1024];
    size_t count = array->size / old_size, step = size < 4 ? 4 : size;
    CHECK(array->size <= sizeof old);
    memcpy(old, array->start, array->size);
    uint8_t *start = memset(move_block(array, count * step, 0), tail, count * step);
    for (size_t i = 0; i < count; i++)
        memcpy(memcpy(start + i * step, old + i * old_size, step < old_size ? step : old_size), &size, 4);
    return start;
}

static bool spoil_version(const type *of, void **pointer, block *array) {
    if (takes(of->size)) {
        *pointer = resized(array, of->size, (uint32_t)way, 0);
        return made("has the size %.0f", (double)way, way < 12 || way % 4 ? REFUSAL : ANY_ANSWER);
    }
    if (takes(2)) {
        *pointer = resized(array, of->size, (uint32_t)of->size + 16, (uint8_t)way);
        return made("is newer, with a tail of %.0fs", (double)way, way ? REFUSAL : SAME_RESULT);
    }
    if (!takes(1)) return false;
    memset(array->start, UNTOUCHED, 4);
    return made("has a size that was never set", 0, REFUSAL);
}

static bool is_description(const type *of) {
    return of->kind == STRUCT && strcmp(of->members[0].name, "size") == 0;
}

static bool spoil_pointer(const type *of, int stars, void **pointer) {
    block *target = block_at(*pointer);
    if (*pointer && takes(1)) return *pointer = NULL, made("is null", 0, ANY_ANSWER);
    if (of->kind == HANDLE && stars == 1) {
        if (!takes(2)) return false;
        *pointer = (way ? first_handle : empty_handle)(handle_kind_of(of));
        return made(way ? "is the first of its kind" : "is empty", 0, ANY_ANSWER);
    }
    if (!target) return false;
    if (takes(1)) return *pointer = move_block(target, target->size, 1), made("is misaligned", 0, SAME_RESULT_OR_REFUSAL);
    if (target->is_room) return false;
    if (of->kind == TEXT && stars == 1) return spoil_text(pointer);
    if (is_description(of) && spoil_version(of, pointer, target)) return true;
    return spoil_items(of, stars - 1, target->start, target->size);
}

static size_t size_of(const type *of, int stars) { return stars ? sizeof(void *) : of->size; }

static bool spoil_item(const type *of, int stars, uint8_t *at) {
#define SET(values) (takes(COUNT(values)) && memcpy(at, &values[way], sizeof *values) && made("is %g", (double)values[way], ANY_ANSWER))
    if (stars > 0) return spoil_pointer(of, stars, (void **)at);
    switch (of->kind) {
    case WORD: return SET(WORDS);
    case WIDE: return SET(WIDES);
    case FLOAT: return SET(FLOATS);
    case CALLBACK: return takes(1) && memset(at, 0, of->size) && made("is null", 0, ANY_ANSWER);
    case STRUCT: return spoil_members(of, at);
    default: return false;
    }
}

/* The first and the last stand for all. Untyped memory is taken for floats. */
static bool spoil_items(const type *of, int stars, uint8_t *at, size_t size) {
    static const type floats = {"float", FLOAT, sizeof(float), NULL, 0};
    if (of->kind == RAW && stars == 0) of = &floats;
    size_t item = size_of(of, stars);
    return size >= item && (spoil_item(of, stars, at) || (size > item && spoil_item(of, stars, at + size - item)));
}

/* A length is that of the pointers just before it, whose blocks are cut to fit. */
static bool spoil_length(const type *of, const member *length, uint8_t *at) {
    size_t *value = (size_t *)(at + length->offset), old = *value;
    const size_t shorter[] = {0, 1, old ? old - 1 : 0, needed && needed < old ? needed - 1 : old / 2};
    bool is_sizeof = strcmp(length->name, "size") == 0 && length[-1].type->kind == STRUCT;
    if (takes(COUNT(LENGTHS))) return *value = LENGTHS[way], made("is %g", (double)*value, is_sizeof ? REFUSAL : ANY_ANSWER);
    if (!takes(is_sizeof ? old + 17 : COUNT(shorter))) return false;
    *value = is_sizeof ? way : shorter[way];
    for (const member *it = length - 1; it >= of->members && it->stars > 0; it--) {
        void **pointer = (void **)(at + it->offset);
        block *target = block_at(*pointer);
        size_t item = is_sizeof ? 1 : size_of(it->type, it->stars - 1);
        if (target && target->size == old * item) *pointer = move_block(target, *value * item, 0);
        if (is_sizeof || old == 1) break;
    }
    return made("is %.0f", (double)*value, ANY_ANSWER);
}

static bool spoil_members(const type *of, uint8_t *at) {
    for (const member *it = of->members + is_description(of); it < of->members + of->member_count; it++) {
        CHECK(depth < COUNT(path));
        path[depth++] = it->name;
        bool is_length = it->type->kind == LENGTH && it->stars == 0;
        if (is_length ? spoil_length(of, it, at) : spoil_items(it->type, it->stars, at + it->offset, it->size)) return true;
        depth--;
    }
    return false;
}

bool spoil(const type *arguments_type, void *arguments, long number, size_t count_given, expectation *outcome) {
    ahead = number, needed = count_given, depth = 0;
    bool is_spoilt = spoil_members(arguments_type, arguments);
    *outcome = expected;
    return is_spoilt;
}
