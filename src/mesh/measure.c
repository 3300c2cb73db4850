#include "mesh/measure.h"

double pl_chunk_area(pl_chunk chunk) {
    double doubled = 0;
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        if (span->primitive != PL_TRIANGLES) continue;
        for (const uint16_t *index = chunk.indices + span->first, *end = index + span->count;
             index < end; index += 3) {
            pl_point apex = pl_point_from(chunk.positions[index[0]]);
            doubled += pl_length(pl_cross(pl_sub(pl_point_from(chunk.positions[index[1]]), apex),
                                          pl_sub(pl_point_from(chunk.positions[index[2]]), apex)));
        }
    }
    return doubled / 2;
}
