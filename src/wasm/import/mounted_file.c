#include "wasm/import/mounted_file.h"

#include "wasm/bridge.h"

#include <fcntl.h>
#include <unistd.h>

static const char *const PATH = "/mounted/file";

size_t pl_mounted_size(void) {
    int file = open(PATH, O_RDONLY);
    off_t size = lseek(file, 0, SEEK_END);
    close(file);
    return (size_t)PL_CLAMP(size, 0, INT32_MAX);
}

size_t pl_mounted_read(size_t offset, void *destination, size_t size) {
    int file = open(PATH, O_RDONLY);
    lseek(file, (off_t)offset, SEEK_SET);
    size_t total = 0;
    for (ssize_t got = 1; got > 0 && total < size; total += (size_t)PL_MAX(got, 0))
        got = read(file, (uint8_t *)destination + total, PL_MIN(size - total, PL_READ_BLOCK));
    close(file);
    return total;
}

pl_bytes pl_mounted_start(size_t most) {
    size_t size = pl_mounted_size();
    size = PL_MIN(size, most);
    uint8_t *data = PL_NEW(&pl_call_arena, uint8_t, size);
    return (pl_bytes){data, pl_mounted_read(0, data, size)};
}
