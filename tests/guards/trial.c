/* Takes one function through its trials, each with new handles and buffers, and judges the answers. */
#include "guards.h"

#include <math.h>
#include <pthread.h>

typedef enum {
    GOOD,
    /* One trial for each way to spoil the arguments. */
    SPOILT,
    /* One trial for each call of a callback, in which that misbehaves. */
    FAILING,
    CALLING_BACK_IN,
    DESTROYING,
    /* The rest are for long calls, on large samples. */
    LARGE,
    /* Child processes fail the first callbacks, and then one callback or allocation from each place in the code. */
    BRANCHING,
    THREADED,
    DONE,
} stage;

bool is_large;
int32_t threads = 1;
long calls_made;

/* The function, and how its good call went. */
static const function *tried;
static stage now, last;
static long number, good_callbacks;
static uint64_t good_result, good_handles;
static size_t good_count;

/* The call in progress. */
static struct {
    const void *arguments;
    pthread_t thread;
    bool is_heard, is_child;
    long callbacks;
    /* A builder reports on its text, and then the scene on its load. */
    float shares[2];
    /* What it must answer, now that something has failed it. */
    int32_t due;
} call;

/* Stores a key, and tells whether it is new. */
static uint64_t seen[1 << 14];
static bool is_new(uint64_t key) {
    size_t slot = (key |= 1) >> 50;
    for (size_t steps = 0; seen[slot] && seen[slot] != key; slot = (slot + 1) % COUNT(seen)) CHECK(++steps < COUNT(seen));
    return seen[slot] != key && (seen[slot] = key);
}

/* What the small samples need too has a fixed size. Of the rest, each place in the code is refused once. */
static bool refuse_in_a_child(uint64_t site, size_t size) {
    if (!is_new(mix(site, &size, sizeof size)) || now == GOOD || !is_new(site) || !branch()) return false;
    refuses = NULL, call.is_child = true, call.due = MK_ERROR_OUT_OF_MEMORY;
    trying("%s, refused %zu bytes", tried->arguments.name, size);
    return true;
}

/* A call that has begun holds its handles, so the same again is refused, unless both only read. */
static void call_back_in(void) {
    mk_error error = {0};
    call.is_heard = false;
    digest_of_handles();
    if (tried->arguments.members[0].type->kind == HANDLE) {
        int32_t status = tried->call(call.arguments, &error);
        if (status != MK_OK && status != MK_ERROR_BUSY) fault("the inner call gave %d: %s", status, error.message);
    }
    call.is_heard = true;
}

int32_t called_back(void) {
    if (!call.is_heard) return 0;
    long index = call.callbacks++;
    if (!pthread_equal(call.thread, pthread_self())) fault("called back on another thread");
    if (call.due == MK_ERROR_CANCELED) fault("called back after it was cancelled");
    if (now == BRANCHING && !call.is_child && (is_new(~call_site()) || index < 16) && branch()) {
        refuses = NULL, call.is_child = true, call.due = MK_ERROR_CANCELED;
        trying("%s, large, cancelled at callback %ld", tried->arguments.name, index);
    }
    if (index == number && (now == FAILING || now == THREADED)) call.due = MK_ERROR_CANCELED;
    if (index == number && now == CALLING_BACK_IN) call_back_in();
    if (index == number && now == DESTROYING) destroy_handles();
    /* A spoilt number may ask for hours of honest work. */
    if (index > good_callbacks + 20 && now == SPOILT) call.due = MK_ERROR_CANCELED;
    return call.due == MK_ERROR_CANCELED;
}

int32_t hear_progress(void *scene, float share) {
    float *last_share = &call.shares[scene != NULL];
    if (!call.is_heard) return 0;
    if (!(share >= *last_share && share <= 1)) fault("progress went from %g to %g", *last_share, share);
    *last_share = share;
    return called_back();
}

/* Pointers differ from one trial to the next, and are left out. */
static uint64_t mix_values(uint64_t digest, const type *of, const uint8_t *at, size_t size) {
    float value;
    for (size_t i = 0; of->kind == FLOAT && i + sizeof value <= size; i += sizeof value)
        if (memcpy(&value, at + i, sizeof value), !isfinite(value)) return fault("it gave out %g", value), 0;
    if (of->kind != STRUCT) return of->kind == CALLBACK ? digest : mix(digest, at, size);
    for (size_t start = 0; start < size; start += of->size)
        for (const member *it = of->members; it < of->members + of->member_count; it++)
            if (it->stars == 0 && start + it->offset + it->size <= size)
                digest = mix_values(digest, it->type, at + start + it->offset, it->size);
    return digest;
}

static const block *room_of(const member *parameter) {
    const block *found = parameter->stars ? block_at(*(void *const *)((const uint8_t *)call.arguments + parameter->offset)) : NULL;
    return found && found->is_room ? found : NULL;
}

/* Where the call tells how many items it has. */
static const void *count_given(void) {
    const member *it = tried->arguments.members + tried->arguments.member_count - 1;
    return it->type->kind == LENGTH && room_of(it) ? room_of(it)->start : NULL;
}

/* Of the handles and the buffers, after a call that succeeded. It takes over any handle that was made. */
static uint64_t result(void) {
    uint64_t digest = 0;
    for (const member *it = tried->arguments.members; it < tried->arguments.members + tried->arguments.member_count; it++) {
        const block *given = room_of(it);
        void *made;
        if (given && it->type->kind == HANDLE) own(handle_kind_of(it->type), *(void **)memcpy(&made, given->start, sizeof made));
        else if (given && it->stars == 1) digest = mix_values(digest, it->type, given->start, given->size);
    }
    return digest ^ digest_of_handles();
}

/* Makes the call, and checks what must hold of any. */
static int32_t make_call(void) {
    static uint8_t errors[sizeof(mk_error) + 1] __attribute__((aligned(4)));
    uint8_t *given = memset(errors + calls_made++ % 2, UNTOUCHED, sizeof(mk_error));
    uint64_t inputs = digest_of_inputs(), handles = digest_of_handles();
    call.thread = pthread_self(), call.is_heard = true, call.callbacks = 0, call.shares[0] = call.shares[1] = 0, call.due = MK_OK;
    refuses = (now == GOOD || now == BRANCHING) && last == DONE && !call.is_child ? refuse_in_a_child : NULL;
    int32_t status = tried->call(call.arguments, (mk_error *)given);
    refuses = NULL, call.is_heard = false;

    mk_error error = {status, 0, "", "?"};
    if (tried->has_error) memcpy(&error, given, sizeof error);
    CHECK(memchr(error.message, 0, sizeof error.message) && memchr(error.file, 0, sizeof error.file));
    if (error.code != status || (tried->has_error && !error.message[0] != (status == MK_OK))) fault("%d came with \"%s\"", status, error.message);
    if (status == MK_ERROR_INTERNAL || (status != call.due && (call.due || now != SPOILT))) fault("it gave %d: %s", status, error.message);
    if (inputs != digest_of_inputs()) fault("it wrote to its input");
    if (status == MK_OK) return status;
    if (!rooms_are_untouched(status == MK_ERROR_BUFFER_TOO_SMALL ? count_given() : NULL)) fault("it failed, but wrote to a buffer: %s", error.message);
    if (handles != digest_of_handles()) fault("it failed, but changed a handle: %s", error.message);
    if (!call.due && tried->call(call.arguments, NULL) != status) fault("it answers otherwise with no mk_error");
    return status;
}

static void expect(expectation expected, int32_t status) {
    if (status != MK_OK) {
        if (expected == SAME_RESULT) fault("it failed with %d", status);
    } else if (result() != good_result && (expected == SAME_RESULT || expected == SAME_RESULT_OR_REFUSAL)) {
        fault("the result differs from the good call's");
    } else if (expected == REFUSAL) {
        fault("it was not refused");
    }
}

static void go_on_to(stage next) {
    now = next == last ? DONE : next;
    number = 0, is_large = now >= LARGE && now != DONE, threads = now == THREADED ? 4 : 1;
    if (now >= FAILING && now <= DESTROYING && good_callbacks == 0) go_on_to(now + 1);
}

void begin_trials(const function *which, bool is_long) {
    tried = which, last = is_long && stride == 1 ? DONE : LARGE;
    memset(seen, 0, sizeof seen);
    go_on_to(GOOD);
}

bool has_trials(void) {
    const char *names[] = {"good", "", "failing callback", "calling back in", "destroyed", "large", "branching", "on threads, cancelled"};
    if (now != DONE) trying("%s, %s %ld", tried->arguments.name, names[now], number);
    return now != DONE;
}

/* After a failure that was not the arguments' fault, the same call succeeds as if it were the first. */
static void try_again(void) {
    number = -1;
    if (make_call() == MK_OK && (result(), digest_of_handles() != good_handles)) fault("the next call gave another result");
}

void make_trial(void *arguments) {
    expectation expected;
    long own_number = number;
    bool is_over = true;
    call.arguments = arguments;
    switch (now) {
    case GOOD:
    case LARGE:
        CHECK(make_call() == MK_OK);
        good_callbacks = call.callbacks, good_result = result(), good_handles = digest_of_handles(), good_count = 0;
        if (count_given()) memcpy(&good_count, count_given(), sizeof good_count);
        break;
    case SPOILT:
        if ((is_over = !spoil(&tried->arguments, arguments, number, good_count, &expected))) break;
        trying("%s, where %s", tried->arguments.name, spoilt());
        expect(expected, make_call());
        number += stride;
        break;
    case FAILING:
    case CALLING_BACK_IN:
    case DESTROYING:
        if (make_call() != MK_OK) try_again();
        else expect(now == DESTROYING ? ANY_ANSWER : SAME_RESULT, MK_OK);
        is_over = (number = own_number + stride) >= good_callbacks;
        break;
    case BRANCHING:
        if (make_call() == MK_OK) expect(SAME_RESULT, MK_OK);
        else if (call.due == MK_ERROR_OUT_OF_MEMORY && good_callbacks < 16) try_again();
        if (call.is_child) end_branch();
        break;
    default:
        if ((is_over = make_call() == MK_OK)) expect(SAME_RESULT, MK_OK);
        number = 16 * number + 2;
    }
    destroy_handles();
    forget_blocks();
    if (is_over) go_on_to(now + 1);
}
