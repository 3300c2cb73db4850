#include "analysis/edges.h"

void pl_edges_sort(pl_edge_use *uses, size_t count, size_t vertex_count) {
    pl_arena scratch = {};
    pl_edge_use *by_high = PL_NEW(&scratch, pl_edge_use, count);
    uint32_t *low_starts = PL_NEW_ZEROED(&scratch, uint32_t, vertex_count + 1);
    uint32_t *high_starts = PL_NEW_ZEROED(&scratch, uint32_t, vertex_count + 1);
    for (size_t i = 0; i < count; i++) {
        low_starts[uses[i].low + 1]++;
        high_starts[uses[i].high + 1]++;
    }
    for (size_t vertex = 1; vertex < vertex_count; vertex++) {
        low_starts[vertex] += low_starts[vertex - 1];
        high_starts[vertex] += high_starts[vertex - 1];
    }
    for (size_t i = 0; i < count; i++) by_high[high_starts[uses[i].high]++] = uses[i];
    for (size_t i = 0; i < count; i++) uses[low_starts[by_high[i].low]++] = by_high[i];
    pl_arena_release(&scratch);
}
