#include "app/allocator.h"

#include <cstddef>

// jemalloc reads its options from this variable, if it is linked. By default it keeps freed memory for ten seconds and
// pads each block of 16 kB or more, which together add a tenth to the peak of a large import.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
const char* malloc_conf = "dirty_decay_ms:500,cache_oblivious:false";
// This is null without jemalloc.
// NOLINTNEXTLINE(readability-identifier-naming)
[[gnu::weak]] int mallctl(const char* name, void* old, size_t* oldSize, void* value, size_t size);
}

void faultline::releaseFreedMemory()
{
    if (mallctl != nullptr) {
        mallctl("arena.4096.purge", nullptr, nullptr, nullptr, 0); // The number stands for all arenas.
    }
}
