// jemalloc reads its options from this variable, if it is linked. By default it keeps freed memory for ten seconds and
// pads each block of 16 kB or more, which together add a tenth to the peak of a large import.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
const char* malloc_conf = "dirty_decay_ms:500,cache_oblivious:false";
}
