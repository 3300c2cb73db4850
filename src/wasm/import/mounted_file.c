#include "wasm/import/mounted_file.h"

#include "wasm/bridge.h"

#include <fcntl.h>
#include <unistd.h>

/* Each read of WORKERFS is a round trip to the browser process, so blocks are large. */
constexpr uint32_t READ_BLOCK = 8U << 20;

size_t pl_mounted_size() {
    double size = pl_request_number("fileSize");
    return (size_t)PL_MIN(size, INT32_MAX);
}

size_t pl_mounted_read(void *destination, size_t size) {
    int file = open("/mounted/file", O_RDONLY);
    size_t total = 0;
    for (ssize_t got = 1; got > 0 && total < size; total += (size_t)PL_MAX(got, 0))
        got = read(file, (uint8_t *)destination + total, PL_MIN(size - total, READ_BLOCK));
    close(file);
    return total;
}

pl_bytes pl_mounted_start(size_t most) {
    size_t size = pl_mounted_size();
    size = PL_MIN(size, most);
    uint8_t *data = PL_NEW(&pl_call_arena, uint8_t, size);
    return (pl_bytes){data, pl_mounted_read(data, size)};
}
