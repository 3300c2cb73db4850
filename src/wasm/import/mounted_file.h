/* The user's file that the shell has mounted in the virtual filesystem for this call. */
#pragma once

#include "core/memory.h"

size_t pl_mounted_size();

/* Up to `size` bytes from its start. Gives how many there were. */
size_t pl_mounted_read(void *destination, size_t size);

/* The first `most` bytes or all, in pl_call_arena. */
pl_bytes pl_mounted_start(size_t most);
