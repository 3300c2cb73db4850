#pragma once

#include "core/chunk.h"

/* Of its triangles, in the file's units squared. */
double pl_chunk_area(pl_chunk chunk);
