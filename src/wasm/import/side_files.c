/* import.wasm: telling what a file is, and reading material libraries and images. */
#include "formats/bmp.h"
#include "formats/mtl.h"
#include "formats/sniff.h"
#include "wasm/image_reply.h"
#include "wasm/import/mounted_file.h"

#include <string.h>

/* Of the request's `head`, or else of the mounted file. */
PL_EXPORT void pl_sniff_file() {
    pl_reply_text("kind", pl_sniff(pl_request_index("mounted") ? pl_mounted_start(1024)
                                                               : pl_request_bytes("head")));
}

static void reply_name(pl_mtl_name name) {
    pl_reply_buffer("name", name.text);
    pl_reply_number("line", name.line);
}

PL_EXPORT void pl_read_library() {
    pl_notes notes = {};
    pl_mtl library = pl_mtl_read(&pl_call_arena, pl_mounted_start(SIZE_MAX), &notes);
    pl_reply_notes(&notes);
    for (const pl_mtl_entry *entry = library.items; entry < library.items + library.count;
         entry++) {
        pl_reply_open("materials");
        reply_name(entry->name);
        PL_REPLY("values", &entry->material, 1);
        pl_reply_number("opacity", entry->material.opacity);
        pl_reply_number("needsFull", entry->material.flags & PL_MATERIAL_METALLIC_ROUGHNESS);
        pl_reply_number("blackDiffuseLine", entry->black_diffuse_line);
        pl_reply_number("loneTransparencyLine", entry->lone_transparency_line);
        pl_reply_number("zeroOpacityLine", entry->zero_opacity_line);
        for (int role = 0; role < PL_MAP_COUNT; role++) {
            if (!entry->files[role].text.size) continue;
            pl_reply_open("maps");
            reply_name(entry->files[role]);
            pl_reply_number("role", role);
            pl_reply_close();
        }
        pl_reply_close();
    }
}

/* The request's `values`, or the default material, made opaque. */
PL_EXPORT void pl_opaque_material() {
    const pl_material *given = PL_REQUEST("values", pl_material, nullptr);
    pl_material material = given ? *given : pl_material_default();
    material.opacity = 1;
    PL_REPLY("values", &material, 1);
}

PL_EXPORT void pl_probe_image() {
    pl_image_info info = pl_image_probe(pl_mounted_start(1 << 17));
    /* Previews and depth maps can push a JPEG's size far into the file. */
    if (!info.width && !strcmp(info.format, "JPEG"))
        info = pl_image_probe(pl_mounted_start(1 << 26));
    pl_reply_text("format", info.format);
    pl_reply_number("width", info.width);
    pl_reply_number("height", info.height);
    pl_reply_number("tooLarge", (uint64_t)info.width * info.height > PL_MAX_IMAGE_PIXELS);
    pl_reply_number("opaque", info.opaque);
    pl_reply_number("exifStart", (double)info.exif_start);
    pl_reply_number("exifEnd", (double)info.exif_end);
}

PL_EXPORT void pl_decode_bmp() {
    pl_reply_image(pl_bmp_decode(&pl_call_arena, pl_mounted_start(SIZE_MAX)));
}

PL_EXPORT void pl_survey_image() {
    pl_reply_number("traits", pl_image_survey(pl_request_bytes("pixels")));
}
