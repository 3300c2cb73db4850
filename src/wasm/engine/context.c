#include "wasm/engine/context.h"

#include <emscripten.h>
#include <emscripten/html5.h>

/* The shell makes the context, since a selector cannot reach a canvas in a shadow root.
   Emscripten's tables are emptied first, or they would keep every earlier context alive. */
// clang-format off
EM_JS(int, register_context, (void), {
    for (const table of [GL.contexts, GL.buffers, GL.programs, GL.shaders, GL.framebuffers,
                         GL.renderbuffers, GL.textures, GL.samplers, GL.vaos, GL.syncs])
        table.fill(null);
    return GL.registerContext(Module.gl, {majorVersion: 2, enableExtensionsByDefault: false});
})
// clang-format on

void pl_take_up_context() {
    emscripten_webgl_make_context_current(register_context());
}
