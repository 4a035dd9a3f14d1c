/* Stands in for glibc's allocator, in the library too: it counts the heap, and can refuse. */
#include "guards.h"

#include <errno.h>
#include <execinfo.h>
#include <malloc.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *old);

bool (*refuses)(uint64_t site, size_t size);
static long in_use;

long heap_in_use(void) { return __atomic_load_n(&in_use, __ATOMIC_RELAXED); }

static void *counted(void *memory, long sign) {
    __atomic_add_fetch(&in_use, sign * (long)malloc_usable_size(memory), __ATOMIC_RELAXED);
    return memory;
}

uint64_t call_site(void) {
    extern char __executable_start, etext;
    char *frames[12];
    uint64_t site = 0;
    for (int i = backtrace((void **)frames, COUNT(frames)); i-- > 0;)
        if (frames[i] < &__executable_start || frames[i] >= &etext) site = mix(site, &frames[i], sizeof *frames);
    return site;
}

static bool is_refused(size_t size) { return refuses && size >= 4096 && refuses(call_site(), size); }

void *malloc(size_t size) { return is_refused(size) ? NULL : counted(__libc_malloc(size), 1); }

void *calloc(size_t count, size_t size) { return is_refused(count * size) ? NULL : counted(__libc_calloc(count, size), 1); }

int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = is_refused(size) ? NULL : counted(__libc_memalign(alignment, size), 1);
    return *memory ? 0 : ENOMEM;
}

void *realloc(void *old, size_t size) {
    if (size > malloc_usable_size(old) && is_refused(size)) return NULL;
    void *memory = __libc_realloc(counted(old, -1), size);
    counted(memory || size == 0 ? memory : old, 1);
    return memory;
}

void free(void *old) { __libc_free(counted(old, -1)); }
