#include "formats/mtl.h"

#include "formats/words.h"

#include <math.h>

typedef struct {
    pl_arena *arena;
    pl_notes *notes;
    pl_mtl entries;
    uint32_t line;
    bool colors_in_bytes, saw_bytes;
    /* Statements of the current material that are judged together at its end. */
    struct {
        uint32_t diffuse_line, transparency_line;
        bool has_dissolve, has_specular, has_emissive, has_metallic, has_roughness;
        float transparency, illumination;
    } seen;
} reader;

static const char *const MAP_KEYWORDS[] = {
    [PL_MAP_DIFFUSE] = "map_Kd",     [PL_MAP_AMBIENT] = "map_Ka",
    [PL_MAP_SPECULAR] = "map_Ks",    [PL_MAP_EMISSIVE] = "map_Ke",
    [PL_MAP_SHININESS] = "map_Ns",   [PL_MAP_OPACITY] = "map_d map_opacity",
    [PL_MAP_BUMP] = "bump map_bump", [PL_MAP_NORMAL] = "norm map_norm map_Kn map_normal",
    [PL_MAP_METALLIC] = "map_Pm",    [PL_MAP_ROUGHNESS] = "map_Pr"};

/* Statements that our shading has no use for. */
static const char *const IGNORED =
    "Ni Tf Kt Km sharpness refl map_refl disp map_disp decal map_aat map_Tr "
    "Ps Pc Pcr aniso anisor map_Ps map_Pc map_RMA map_ORM map_ao";

static pl_mtl_name keep_name(const reader *mtl, pl_text text) {
    size_t size = PL_MIN(pl_text_size(text), PL_MAX_NAME_BYTES);
    return (pl_mtl_name){{memcpy(PL_NEW(mtl->arena, uint8_t, size), text.at, size), size},
                         mtl->line};
}

/* Values */

/* Reads `count` finite numbers, or one that stands for all. Otherwise changes nothing. */
static bool read_values(const reader *mtl, pl_text text, float *values, size_t count, float most) {
    pl_mtl_name quoted = keep_name(mtl, text);
    pl_numbers numbers = pl_read_numbers(text, count);
    bool usable = numbers.count >= count || (numbers.count == 1 && !numbers.garbled);
    for (size_t i = 0; i < count; i++) usable = usable && isfinite(numbers.values[i]);
    for (size_t i = 0; usable && i < count; i++)
        values[i] = (float)PL_CLAMP(numbers.values[numbers.count < count ? 0 : i], 0, most);
    if (!usable)
        pl_note_add(mtl->notes, "bad-material-value", mtl->line, (const char *)quoted.text.data,
                    quoted.text.size);
    pl_arena_free(mtl->arena, (void *)quoted.text.data);
    return usable;
}

static float brightest(const float color[3]) {
    return PL_MAX(color[0], PL_MAX(color[1], color[2]));
}

static void scale_color(float color[3], bool in_bytes) {
    /* The strengths of lamps keep their hue. */
    float most = brightest(color), scale = most > 1 && in_bytes ? 255 : PL_MAX(most, 1);
    for (int i = 0; i < 3; i++) color[i] /= scale;
}

static bool read_color(const reader *mtl, pl_text text, float color[3], bool in_bytes) {
    bool usable = read_values(mtl, text, color, 3, 255);
    if (usable) scale_color(color, in_bytes);
    return usable;
}

/* Maps */

/* Removes up to `most` numbers, but never the last word if that may be the file's name. */
static void take_numbers(pl_text *text, float *values, size_t most, bool name_follows) {
    for (size_t i = 0; i < most; i++) {
        pl_text rest = *text, word = pl_take_word(&rest);
        char number[32 + PL_TEXT_PADDING] = {};
        size_t size = pl_text_size(word);
        if (size > 32 || (name_follows && rest.at == rest.end)) return;
        for (size_t k = 0; k < size; k++) number[k] = (char)(word.at[k] == ',' ? '.' : word.at[k]);
        double value;
        if (pl_scan_number(number, &value) != number + size || !(fabs(value) < 1e30)) return;
        values[i] = (float)value;
        *text = rest;
    }
}

/* Likewise, for an option's one word. */
static pl_text take_setting(pl_text *text, bool name_follows) {
    pl_text rest = *text, word = pl_take_word(&rest);
    if (name_follows && rest.at == rest.end) return (pl_text){rest.at, rest.at};
    *text = rest;
    return word;
}

static uint8_t read_channel(pl_text word) {
    static const char *const letters[] = {"", "r", "g", "b", "m", "l"};
    for (size_t channel = 0; channel < PL_COUNT(letters); channel++)
        if (pl_text_is(word, letters[channel])) return (uint8_t)channel;
    return PL_CHANNEL_AUTO;
}

/* Removes one option with its values, if `text` starts with one. */
static bool take_option(pl_text *text, pl_material_map *map, bool name_follows) {
    pl_text rest = *text, option = pl_take_word(&rest);
    if (option.at == option.end || *option.at != '-') return false;
    if (pl_text_is_among(option, "-s -o -t")) {
        bool scales = pl_text_is(option, "-s");
        float values[3] = {scales, scales};
        take_numbers(&rest, values, 3, name_follows);
        if (!pl_text_is(option, "-t"))
            memcpy(scales ? map->scale : map->offset, values, sizeof map->scale);
    } else if (pl_text_is(option, "-mm")) {
        float values[2] = {0, 1};
        take_numbers(&rest, values, 2, name_follows);
        map->base = values[0];
        map->gain = values[1];
    } else if (pl_text_is(option, "-bm")) {
        take_numbers(&rest, &map->strength, 1, name_follows);
    } else if (pl_text_is(option, "-clamp")) {
        bool clamps = pl_text_is_among(take_setting(&rest, name_follows), "on 1 true");
        map->wrap_s = map->wrap_t = clamps ? PL_WRAP_CLAMP : PL_WRAP_REPEAT;
    } else if (pl_text_is(option, "-imfchan")) {
        map->channel = read_channel(take_setting(&rest, name_follows));
    } else if (pl_text_is_among(option, "-blendu -blendv -cc -boost -texres -type -colorspace")) {
        take_setting(&rest, name_follows);
    } else {
        return false;
    }
    *text = rest;
    return true;
}

/* Options stand before the name, or after it; the name may hold spaces and dashes. */
static void read_map(const reader *mtl, pl_text text, pl_mtl_entry *entry, pl_map_role role) {
    text.end =
        text.at + PL_MIN(pl_text_size(text),
                         2 * PL_MAX_NAME_BYTES); /* The search for the name's end is quadratic. */
    pl_material_map map = PL_PLAIN_MAP;
    while (take_option(&text, &map, true)) continue;
    pl_text name = {text.at, text.at};
    while (text.at < text.end) {
        name.end = pl_take_word(&text).end;
        pl_material_map trailing = map;
        bool has_options = false;
        while (take_option(&text, &trailing, false)) has_options = true;
        /* Anything but a comment after them shows that they were part of the name. */
        if (has_options && (text.at == text.end || *text.at == '#')) {
            map = trailing;
            break;
        }
    }
    /* Cinema 4D and others write a lone dot, or nothing, for an empty slot. */
    if (name.at == name.end || pl_text_is(name, ".")) return;
    entry->material.maps[role] = map;
    entry->files[role] = keep_name(mtl, name);
}

/* Materials */

static void paint(float color[3], float level) {
    color[0] = color[1] = color[2] = level;
}

static void finish_material(reader *mtl) {
    if (!mtl->entries.count) return;
    pl_mtl_entry *entry = &mtl->entries.items[mtl->entries.count - 1];
    pl_material *material = &entry->material;

    /* Maya writes black where a texture drives the colour. */
    if (entry->files[PL_MAP_DIFFUSE].text.size && brightest(material->diffuse) == 0) {
        entry->black_diffuse_line = mtl->seen.diffuse_line;
        paint(material->diffuse, pl_material_default().diffuse[0]);
        material->flags |= PL_MATERIAL_NO_DIFFUSE;
    }
    if (mtl->seen.transparency_line && !mtl->seen.has_dissolve) {
        if (mtl->seen.transparency == 1) /* MeshLab means opaque by it. */
            entry->lone_transparency_line = mtl->seen.transparency_line;
        else
            material->opacity = 1 - mtl->seen.transparency;
    }
    if (material->opacity == 0 && entry->files[PL_MAP_OPACITY].text.size) {
        entry->zero_opacity_line = entry->files[PL_MAP_OPACITY].line;
        material->opacity = 1;
    }
    if (!mtl->seen.has_specular)
        paint(material->specular, entry->files[PL_MAP_SPECULAR].text.size ? 1.0F : 0.0F);
    if (entry->files[PL_MAP_EMISSIVE].text.size && !mtl->seen.has_emissive)
        paint(material->emissive, 1);
    bool maps_metallic = entry->files[PL_MAP_METALLIC].text.size,
         maps_roughness = entry->files[PL_MAP_ROUGHNESS].text.size;
    if (mtl->seen.has_metallic || mtl->seen.has_roughness || maps_metallic || maps_roughness)
        material->flags |= PL_MATERIAL_METALLIC_ROUGHNESS;
    if (!mtl->seen.has_metallic) material->metallic = maps_metallic;
    if (!mtl->seen.has_roughness) material->roughness = maps_roughness ? 1 : 0.5F;
    if (mtl->seen.illumination == 0) material->flags |= PL_MATERIAL_UNLIT;
    if (mtl->seen.illumination == 1) paint(material->specular, 0);
}

static void start_material(reader *mtl, pl_text name) {
    finish_material(mtl);
    if (mtl->entries.count == PL_MAX_MATERIALS) {
        pl_refuse(mtl->notes, "too-many-materials", mtl->line, nullptr, 0);
        return;
    }
    *PL_PUSH(mtl->arena, mtl->entries) =
        (pl_mtl_entry){.material = pl_material_default(), .name = keep_name(mtl, name)};
    memset(&mtl->seen, 0, sizeof mtl->seen);
    mtl->seen.illumination = 2;
}

static bool read_property(reader *mtl, pl_text keyword, pl_text text) {
    pl_mtl_entry *entry = &mtl->entries.items[mtl->entries.count - 1];
    pl_material *material = &entry->material;
    for (pl_map_role role = 0; role < PL_COUNT(MAP_KEYWORDS); role++) {
        if (!pl_text_is_among(keyword, MAP_KEYWORDS[role])) continue;
        read_map(mtl, text, entry, role);
        return true;
    }
    if (pl_text_is(keyword, "Kd")) {
        if (!read_values(mtl, text, material->diffuse, 3, 255)) return true;
        mtl->saw_bytes |= brightest(material->diffuse) > 20;
        scale_color(material->diffuse, mtl->colors_in_bytes);
        material->flags &= ~(uint32_t)PL_MATERIAL_NO_DIFFUSE;
        mtl->seen.diffuse_line = mtl->line;
    } else if (pl_text_is(keyword, "Ka")) {
        read_color(mtl, text, material->ambient, mtl->colors_in_bytes);
    } else if (pl_text_is(keyword, "Ks")) {
        mtl->seen.has_specular |= read_color(mtl, text, material->specular, mtl->colors_in_bytes);
    } else if (pl_text_is(keyword, "Ke")) {
        mtl->seen.has_emissive |= read_color(mtl, text, material->emissive, false);
    } else if (pl_text_is(keyword, "Ns")) {
        read_values(mtl, text, &material->shininess, 1, 10000);
    } else if (pl_text_is(keyword, "Pm")) {
        mtl->seen.has_metallic |= read_values(mtl, text, &material->metallic, 1, 1);
    } else if (pl_text_is(keyword, "Pr")) {
        mtl->seen.has_roughness |= read_values(mtl, text, &material->roughness, 1, 1);
    } else if (pl_text_is(keyword, "d")) {
        pl_text rest = text;
        if (pl_text_is(pl_take_word(&rest), "-halo")) text = rest;
        mtl->seen.has_dissolve |= read_values(mtl, text, &material->opacity, 1, 1);
    } else if (pl_text_is(keyword, "Tr")) {
        if (read_values(mtl, text, &mtl->seen.transparency, 1, 1))
            mtl->seen.transparency_line = mtl->line;
    } else if (pl_text_is(keyword, "illum")) {
        read_values(mtl, text, &mtl->seen.illumination, 1, 10);
    } else {
        return pl_text_is_among(keyword, IGNORED);
    }
    return true;
}

static reader read_all(pl_arena *arena, pl_bytes file, pl_notes *notes, bool colors_in_bytes) {
    reader mtl = {.arena = arena, .notes = notes, .colors_in_bytes = colors_in_bytes};
    pl_lines lines = {.arena = arena};
    mtl.entries.items = PL_NEW(arena, pl_mtl_entry, 0); /* Even null + 0 is undefined. */
    memcpy(pl_lines_reserve(&lines, file.size), file.data, file.size);
    for (pl_text rest = pl_lines_commit(&lines, file.size, true); rest.at < rest.end;) {
        mtl.line = lines.count + 1;
        pl_text statement = pl_lines_next(&lines, &rest), text = statement;
        if (text.at == text.end || *text.at == '#') continue;
        pl_text keyword = pl_take_keyword(&text);
        if (pl_text_is(keyword, "newmtl"))
            start_material(&mtl, text);
        else if (!mtl.entries.count || !read_property(&mtl, keyword, text))
            pl_note_add(notes, "unknown-statement", mtl.line, statement.at,
                        pl_text_size(statement));
        if (notes->refusal) return (reader){.entries.items = mtl.entries.items};
    }
    finish_material(&mtl);
    return mtl;
}

/* One Kd 255 128 0 shows that Kd 9 9 9, wherever it stands, is nearly black. */
pl_mtl pl_mtl_read(pl_arena *arena, pl_bytes file, pl_notes *notes) {
    reader mtl = read_all(arena, file, notes, false);
    return (mtl.saw_bytes ? read_all(arena, file, &(pl_notes){}, true) : mtl).entries;
}
