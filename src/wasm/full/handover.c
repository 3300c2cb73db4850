/* engine-full.wasm: taking over from engine.wasm in the same context. */
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

// clang-format off
EM_JS(uint32_t, register_texture, (void), {
    const name = GL.getNewId(GL.textures);
    GL.textures[name] = GLctx.getParameter(GLctx.TEXTURE_BINDING_2D);
    return name;
})
// clang-format on

/* Puts the texture that is bound into the request's slot. */
PL_EXPORT void pl_adopt_texture() {
    *pl_scene_texture(&engine.scene, pl_request_index("texture")) =
        (pl_texture){.gpu = register_texture(), .traits = pl_request_index("traits")};
}
