#include <malloc.h>
#include <stddef.h>

/* The bytes in use, which are Mordant's and the binding's. */
size_t heap_in_use(void) {
    return mallinfo().uordblks;
}

/* The engine may collect garbage whenever the memory grows, so it grows in large steps. This is dlmalloc's
 * M_GRANULARITY. */
__attribute__((constructor)) static void grow_seldom(void) {
    mallopt(-2, 8 << 20);
}
