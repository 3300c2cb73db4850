/* How exported functions talk to JavaScript: each reads named values from a request object and
   writes named values to a reply object. web/wasm/module.js is the other half. */
#pragma once

#include "core/notes.h"

#include <emscripten.h>

#define PL_EXPORT EMSCRIPTEN_KEEPALIVE

/* Those with EM_IMPORT are JavaScript, which newer linkers must be told wherever they are used. */

/* Released after each exported call. */
extern pl_arena pl_call_arena;

/* An absent number is 0, and true is 1. */
double pl_request_number(const char *key) EM_IMPORT(pl_request_number);
uint32_t pl_request_index(const char *key);

/* A buffer, or an array of buffers taken end to end. An absent one is empty. */
size_t pl_request_size(const char *key) EM_IMPORT(pl_request_size);
void pl_request_copy(const char *key, void *destination) EM_IMPORT(pl_request_copy);

/* A copy in pl_call_arena, or null if there are no bytes. `count` may be null. */
void *pl_request_array(const char *key, size_t item_size, size_t *count);
pl_bytes pl_request_bytes(const char *key);
#define PL_REQUEST(key, type, count) ((type *)pl_request_array(key, sizeof(type), count))

/* Writes back into the request's buffer. */
void pl_request_update(const char *key, size_t offset, pl_bytes bytes);

void pl_reply_number(const char *key, double value) EM_IMPORT(pl_reply_number);
void pl_reply_text(const char *key, const char *text) EM_IMPORT(pl_reply_text);
void pl_reply_buffer(const char *key, pl_bytes bytes);
#define PL_REPLY(key, items, count) \
    pl_reply_buffer(key, (pl_bytes){(const uint8_t *)(items), (count) * sizeof *(items)})

/* Until the matching close, replies go into a new object at the end of the array `list`. */
void pl_reply_open(const char *list) EM_IMPORT(pl_reply_open);
void pl_reply_close() EM_IMPORT(pl_reply_close);

/* Until the matching call, replies go into an object for the request's function `name`. What that
   function returns is added to the request. */
void pl_callback_open() EM_IMPORT(pl_callback_open);
void pl_callback_call(const char *name) EM_IMPORT(pl_callback_call);

void pl_reply_notes(const pl_notes *notes);
