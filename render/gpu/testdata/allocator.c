// Stands in for a preloaded allocator, such as jemalloc. Blocks the size of an X11 reply come from a pool that glibc's free aborts on.
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

enum { reply = 32, slots = 1 << 20 };

// The first half of each slot stays zero, where glibc would look for its header.
static _Alignas(16) char pool[slots][2 * reply];
static _Atomic size_t taken;

static int pooled(void *block) { return (size_t)block - (size_t)pool < sizeof pool; }

void *malloc(size_t size) {
	size_t slot = size == reply ? taken++ : slots;
	return slot < slots ? pool[slot] + reply : __libc_malloc(size);
}

void *realloc(void *block, size_t size) {
	if (!pooled(block)) {
		return __libc_realloc(block, size);
	}
	return size <= reply ? block : memcpy(__libc_malloc(size), block, reply);
}

void free(void *block) {
	if (!pooled(block)) {
		__libc_free(block);
	}
}
