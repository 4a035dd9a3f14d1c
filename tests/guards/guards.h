/* Tries every function of the C ABI with bad arguments, failing callbacks and too little memory.
 * table.c has a good call of each; the rest is derived from that. It needs Linux and glibc. */
#ifndef GUARDS_H
#define GUARDS_H

#define _GNU_SOURCE
#include <stdbool.h>

#include "../c/check.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The header as data. `cargo xtask c` writes api.h in these terms. */

typedef enum { RAW, TEXT, NARROW, WORD, WIDE, LENGTH, FLOAT, CALLBACK, HANDLE, STRUCT } kind;

typedef struct member {
    const char *name;
    const struct type *type;
    int stars;
    size_t offset, size;
} member;

typedef struct type {
    const char *name;
    kind kind;
    size_t size;
    const member *members;
    size_t member_count;
} type;

typedef struct {
    /* Its parameters but `error`, as a struct. */
    type arguments;
    int32_t (*call)(const void *arguments, mk_error *error);
    bool has_error;
} function;

/* guards.c */

/* The share of the spoilt calls that are made: one in so many. */
extern long stride;
/* Names what is being tried, for any fault or crash that follows. */
void trying(const char *format, ...) __attribute__((format(printf, 1, 2)));
void fault(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Forks. It is true in the child, which must call end_branch; the parent waits for that. */
bool branch(void);
void end_branch(void);
void on_small_stacks(void *(*work)(void *), int threads);

/* blocks.c: the caller's memory. Each block ends at a page that cannot be touched. */

typedef struct {
    uint8_t *start;
    size_t size;
    /* For the library to fill. It starts as UNTOUCHED bytes. */
    bool is_room;
} block;

enum { UNTOUCHED = 0xA5 };
#define LEND(array) lend(array, sizeof(array))
#define ONE(type, ...) lend(&(type){__VA_ARGS__}, sizeof(type))
#define ROOM(type, count) room(sizeof(type) * (count))
void *lend(const void *bytes, size_t size);
char *text(const char *string);
void *room(size_t size);
block *block_at(const void *start);
/* Moves a block to where it has `size` bytes, of which new ones are 0, and is `shift` off its alignment. */
void *move_block(block *moved, size_t size, size_t shift);
uint64_t digest_of_inputs(void);
/* Whether all rooms but `spared` are as they began. */
bool rooms_are_untouched(const void *spared);
void forget_blocks(void);

/* handles.c: the handles of one trial. */

typedef enum { MESH, SCENE, BUILDER, WORLD, LIBRARY } handle_kind;
handle_kind handle_kind_of(const type *handle);
void *own(handle_kind which, void *handle);
void *first_handle(handle_kind which);
void *empty_handle(handle_kind which);
void destroy_handles(void);
uint64_t mix(uint64_t digest, const void *bytes, size_t size);
/* Of all that they hold, which must be finite. */
uint64_t digest_of_handles(void);

/* spoil.c */

typedef enum { ANY_ANSWER, REFUSAL, SAME_RESULT, SAME_RESULT_OR_REFUSAL } expectation;
/* Makes the arguments wrong in the way that has `number`, unless there are not so many.
 * `needed` is the count that the good call gave out. */
bool spoil(const type *arguments_type, void *arguments, long number, size_t needed, expectation *expected);
/* The last that was made, in words. */
const char *spoilt(void);

/* trial.c */

/* Whether the samples are to be large. */
extern bool is_large;
extern int32_t threads;
extern long calls_made;
void begin_trials(const function *tried, bool is_long);
bool has_trials(void);
void make_trial(void *arguments);
/* What every callback returns. */
int32_t called_back(void);
int32_t hear_progress(void *user, float share);

/* heap.c */

/* While this is set, it is asked about each allocation of a page or more. */
extern bool (*refuses)(uint64_t site, size_t size);
long heap_in_use(void);
/* A digest of the library's last few frames on the stack. */
uint64_t call_site(void);

/* table.c, deep.c, cap.c and steady.c */

void try_each_function(const char *filter);
void try_deep_input(void);
void try_under_a_memory_cap(void);
void rebuild_on_eight_threads(long rebuilds);

#endif
