/* The OBJ reader must make the same of a file whole, in blocks, and cut where ranges would meet. */
#include "formats/obj.h"

#include "harness.h"

static void feed(pl_obj *obj, pl_bytes text, size_t block_size) {
    for (size_t at = 0; at < text.size && !obj->notes.refusal; at += block_size) {
        size_t size = PL_MIN(block_size, text.size - at);
        memcpy(pl_lines_reserve(&obj->lines, size), text.data + at, size);
        pl_obj_feed(obj, size, at + size == text.size);
    }
}

static uint64_t digest(const pl_obj *obj) {
    const pl_bytes results[] = {
        PL_ARRAY_BYTES(obj->positions),      PL_ARRAY_BYTES(obj->uvs),
        PL_ARRAY_BYTES(obj->normals),        PL_ARRAY_BYTES(obj->colors),
        PL_ARRAY_BYTES(obj->paint),          PL_ARRAY_BYTES(obj->styles),
        PL_ARRAY_BYTES(obj->names),          PL_ARRAY_BYTES(obj->libraries),
        PL_ARRAY_BYTES(obj->draft.runs),     PL_ARRAY_BYTES(obj->draft.corners),
        PL_ARRAY_BYTES(obj->draft.vertices), PL_ARRAY_BYTES(obj->free_form),
        PL_ARRAY_BYTES(obj->weights)};
    uint64_t hash = pl_pair(obj->lines.count, obj->element_count);
    for (size_t i = 0; i < PL_COUNT(results); i++)
        hash = pl_hash(hash, pl_hash_bytes(results[i].data, results[i].size));
    for (size_t i = 0; i < obj->notes.count; i++)
        hash = pl_hash(hash, pl_pair(obj->notes.items[i].line, obj->notes.items[i].count));
    return hash;
}

/* Gives the digest, and leaves the reader ready for the next range. */
static uint64_t finish(pl_obj *obj) {
    uint64_t hash = digest(obj);
    if (obj->notes.refusal) { /* The importer never uses such a reader again. */
        pl_obj_close(obj);
        pl_obj_open(obj);
    }
    pl_obj_restart(obj);
    return hash;
}

void fuzz(pl_arena *arena, pl_bytes input) {
    size_t block_size = 1U + take_choice(&input),
           search_from = take_choice(&input) * input.size / 256;
    pl_obj *obj = PL_NEW(arena, pl_obj, 1);
    pl_obj_open(obj);
    feed(obj, input, input.size);
    uint64_t whole = finish(obj);
    feed(obj, input, block_size);
    assert(finish(obj) == whole);

    pl_break_search search = PL_BREAK_UNSAFE;
    ptrdiff_t found =
        pl_find_break((pl_bytes){input.data + search_from, input.size - search_from}, &search);
    if (found >= 0) {
        size_t cut = search_from + (size_t)found;
        feed(obj, (pl_bytes){input.data, cut}, input.size);
        feed(obj, (pl_bytes){input.data + cut, input.size - cut}, input.size);
        assert(finish(obj) == whole);
    }
    pl_obj_close(obj);
}
