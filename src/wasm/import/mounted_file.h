/* The user's file that the shell has mounted in the virtual filesystem for this call. */
#pragma once

#include "core/memory.h"

/* Each read of WORKERFS is a round trip to the browser process, so blocks are large. */
#define PL_READ_BLOCK (8U << 20)

/* Up to `size` bytes from `offset`. Gives how many there were. */
size_t pl_mounted_read(size_t offset, void *destination, size_t size);
size_t pl_mounted_size(void);

/* The first `most` bytes or all, in pl_call_arena. */
pl_bytes pl_mounted_start(size_t most);
