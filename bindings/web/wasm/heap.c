#include <malloc.h>
#include <stddef.h>

/* The bytes in use, which are Mordant's and the binding's. */
size_t heap_in_use(void) {
    return mallinfo().uordblks;
}
