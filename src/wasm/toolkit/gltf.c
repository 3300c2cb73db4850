/* toolkit.wasm: the work on a glTF's accessors. web/loader/worker/gltf/ has read and checked its
 * JSON. */
#include "formats/gltf_mesh.h"
#include "wasm/chunk_reply.h"

/* One placement of a mesh, as web/loader/worker/gltf/batches.js writes it. */
typedef struct {
    pl_affine transform;
    double part;
} placement;

static void ask(const char *callback) {
    pl_callback_open();
    pl_callback_call(callback);
}

/* The request's `nextAccessor` gives each in turn. */
static pl_accessor next_accessor() {
    ask("nextAccessor");
    return (pl_accessor){.bytes = pl_request_bytes("bytes"),
                         .type = pl_request_index("type"),
                         .width = pl_request_index("width"),
                         .stride = pl_request_index("stride"),
                         .normalized = pl_request_index("normalized")};
}

static void discard(const void *requested) {
    pl_arena_free(&pl_call_arena, (void *)requested);
}

/* Takes three accessors: the base, and the sparse indices and values. */
PL_EXPORT void pl_gltf_unpack() {
    size_t count = pl_request_index("count");
    pl_accessor base = next_accessor(), indices = next_accessor(), values = next_accessor();
    const double *rows = pl_accessor_unpack(&pl_call_arena, &base, count, &indices, &values);
    if (rows) PL_REPLY("rows", rows, count * base.width);
}

PL_EXPORT void pl_gltf_list_corners() {
    pl_stretch stretch = {.mode = pl_request_index("mode"),
                          .start = pl_request_index("start"),
                          .length = pl_request_index("length"),
                          .vertex_count = pl_request_index("vertexCount"),
                          .indices = next_accessor()};
    pl_corner_list list = pl_list_corners(&pl_call_arena, &stretch);
    pl_reply_number("primitive", list.primitive);
    PL_REPLY("corners", list.corners, list.corner_count);
    PL_REPLY("sources", list.sources, list.vertex_count);
    PL_REPLY("ranges", list.ranges, list.range_count);
}

/* Takes `layerCount` accessors, each with its `attribute` and `weight`, then `influenceSets` pairs.
 */
static void pose(pl_gltf_mesh *mesh) {
    for (uint32_t left = pl_request_index("layerCount"); left; left--) {
        pl_accessor values = next_accessor();
        pl_gltf_add_values(mesh, pl_request_index("attribute"), &values,
                           pl_request_number("weight"));
        discard(values.bytes.data);
    }
    size_t joint_count;
    const pl_affine *transforms = PL_REQUEST("pose", pl_affine, &joint_count);
    for (uint32_t left = pl_request_index("influenceSets"); left; left--) {
        pl_accessor joints = next_accessor(), weights = next_accessor();
        pl_gltf_add_influences(mesh, &joints, &weights, transforms, joint_count);
    }
    pl_gltf_apply_skin(mesh);
    discard(transforms);
}

/* The request's `nextMesh` gives each of `meshCount` in turn. */
PL_EXPORT void pl_gltf_build_batch() {
    pl_gltf_batch batch = {.arena = &pl_call_arena,
                           .has_uvs = pl_request_index("hasUvs"),
                           .has_colors = pl_request_index("hasColors")};
    for (uint32_t left = pl_request_index("meshCount"); left; left--) {
        ask("nextMesh");
        pl_gltf_mesh mesh = {.arena = &pl_call_arena,
                             .list.primitive = pl_request_index("primitive"),
                             .material = pl_request_index("material"),
                             .opaque = pl_request_index("opaque")};
        mesh.list.corners = PL_REQUEST("corners", uint32_t, &mesh.list.corner_count);
        mesh.list.sources = PL_REQUEST("sources", uint32_t, &mesh.list.vertex_count);
        pose(&mesh);
        size_t count;
        const placement *placements = PL_REQUEST("placements", placement, &count);
        for (size_t i = 0; i < count; i++)
            pl_gltf_place(&batch, &mesh, &placements[i].transform, (uint32_t)placements[i].part);
        /* The builder can use the room. */
        discard(mesh.list.corners);
        for (int i = 0; i < PL_ATTRIBUTE_COUNT; i++) discard(mesh.attributes[i]);
    }
    pl_notes notes = {};
    pl_gltf_build(&batch, PL_REPLY_CHUNKS, &notes);
    pl_reply_notes(&notes);
}
