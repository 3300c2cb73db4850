#include "wasm/bridge.h"

pl_arena pl_call_arena;

// clang-format off
EM_JS(double, pl_request_number, (const char *key), { return Module.bridge.requestNumber(key); })
EM_JS(size_t, pl_request_size, (const char *key), { return Module.bridge.requestSize(key); })
EM_JS(void, pl_request_copy, (const char *key, void *to), { Module.bridge.requestCopy(key, to); })
EM_JS(void, update_request, (const char *key, size_t offset, const void *from, size_t size),
      { Module.bridge.requestUpdate(key, offset, from, size); })
EM_JS(void, pl_reply_number, (const char *key, double value), { Module.bridge.replyNumber(key, value); })
EM_JS(void, pl_reply_text, (const char *key, const char *text), { Module.bridge.replyText(key, text); })
EM_JS(void, reply_buffer, (const char *key, const void *from, size_t size),
      { Module.bridge.replyBuffer(key, from, size); })
EM_JS(void, pl_reply_open, (const char *list), { Module.bridge.replyOpen(list); })
EM_JS(void, pl_reply_close, (void), { Module.bridge.replyClose(); })
EM_JS(void, pl_callback_open, (void), { Module.bridge.replyOpen(0); })
EM_JS(void, pl_callback_call, (const char *name), { Module.bridge.callBack(name); })
EM_JS(void, throw_out_of_memory, (void), { throw new RangeError('Out of memory'); })
// clang-format on

[[noreturn]] void pl_out_of_memory() {
    throw_out_of_memory();
    __builtin_trap();
}

PL_EXPORT void pl_end_call() {
    pl_arena_release(&pl_call_arena);
}

uint32_t pl_request_index(const char *key) {
    return (uint32_t)pl_request_number(key);
}

void *pl_request_array(const char *key, size_t item_size, size_t *count) {
    size_t size = pl_request_size(key);
    if (count) *count = size / item_size;
    if (!size) return nullptr;
    void *items = PL_NEW(&pl_call_arena, uint8_t, size);
    pl_request_copy(key, items);
    return items;
}

pl_bytes pl_request_bytes(const char *key) {
    pl_bytes bytes;
    bytes.data = PL_REQUEST(key, uint8_t, &bytes.size);
    return bytes;
}

void pl_request_update(const char *key, size_t offset, pl_bytes bytes) {
    update_request(key, offset, bytes.data, bytes.size);
}

void pl_reply_buffer(const char *key, pl_bytes bytes) {
    reply_buffer(key, bytes.data, bytes.size);
}

void pl_reply_notes(const pl_notes *notes) {
    for (const pl_note *note = notes->items; note < notes->items + notes->count; note++) {
        pl_reply_open("notes");
        pl_reply_text("code", note->code);
        pl_reply_number("line", note->line);
        pl_reply_number("count", note->count);
        pl_reply_number("refuses", note == notes->refusal);
        PL_REPLY("detail", note->detail, note->detail_size);
        pl_reply_close();
    }
}
