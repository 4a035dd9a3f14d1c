/* The memory that calls are given. A read or a write past the end of a block is a crash. */
#include "guards.h"

#include <sys/mman.h>

enum { SLOT = 16 << 20, FENCE = 1 << 16 };

static block blocks[96];
static uint8_t *fences[COUNT(blocks)];
static size_t used;

static uint8_t *before_fence(size_t slot, size_t size) {
    CHECK(slot < COUNT(blocks) && size <= SLOT);
    if (!fences[slot]) {
        uint8_t *pages = mmap(NULL, SLOT + FENCE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        CHECK(pages != MAP_FAILED && mprotect(pages + SLOT, FENCE, PROT_NONE) == 0);
        fences[slot] = pages + SLOT;
    }
    return fences[slot] - size;
}

void *room(size_t size) {
    uint8_t *start = before_fence(used, size);
    blocks[used++] = (block){start, size, true};
    return memset(start, UNTOUCHED, size);
}

void *lend(const void *bytes, size_t size) {
    uint8_t *start = before_fence(used, size);
    blocks[used++] = (block){start, size, false};
    return memcpy(start, bytes, size);
}

char *text(const char *string) { return lend(string, strlen(string) + 1); }

block *block_at(const void *start) {
    for (size_t i = 0; i < used; i++)
        if (blocks[i].start == start) return &blocks[i];
    return NULL;
}

void *move_block(block *moved, size_t size, size_t shift) {
    uint8_t *start = before_fence((size_t)(moved - blocks), size + shift);
    size_t kept = size < moved->size ? size : moved->size;
    memmove(start, moved->start, kept);
    memset(start + kept, moved->is_room ? UNTOUCHED : 0, size - kept);
    *moved = (block){start, size, moved->is_room};
    return start;
}

uint64_t digest_of_inputs(void) {
    uint64_t digest = 0;
    for (size_t i = 0; i < used; i++)
        if (!blocks[i].is_room) digest = mix(digest, blocks[i].start, blocks[i].size);
    return digest;
}

bool rooms_are_untouched(const void *spared) {
    for (const block *it = blocks; it < blocks + used; it++) {
        if (!it->is_room || it->start == spared || it->size == 0) continue;
        if (it->start[0] != UNTOUCHED || memcmp(it->start, it->start + 1, it->size - 1) != 0) return false;
    }
    return true;
}

void forget_blocks(void) { used = 0; }
