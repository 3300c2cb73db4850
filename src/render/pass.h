/* A picture is a list of passes, which the renderer draws in slices. */
#pragma once

#include "render/draw_list.h"
#include "render/programs.h"

typedef struct pl_renderer pl_renderer;
typedef struct pl_pass pl_pass;

/* In the order of drawing. Within a stage, passes go in the order that they were added. */
typedef enum {
    PL_STAGE_PREPARE,  /* Into targets of its own. */
    PL_STAGE_BACKDROP, /* The picture has been cleared. */
    PL_STAGE_OPAQUE,
    PL_STAGE_BETWEEN, /* The depth buffer is whole, and clear surfaces will cover this. */
    PL_STAGE_BLENDED,
    PL_STAGE_OVERLAY
} pl_stage;

/* USUAL is what the view and each material show. */
typedef enum { PL_FACES_USUAL, PL_FACES_ALL, PL_FACES_FRONT, PL_FACES_BACK } pl_faces;

struct pl_pass {
    pl_stage stage;
    const pl_shader *shader; /* The picture waits for its programs. May be null without draws. */
    unsigned variant;        /* Added to each draw's own. */
    const pl_draw *draws;    /* From the draw list, or copies in its arena, or none. */
    size_t count;
    pl_faces faces;
    bool blends; /* Premultiplied, and leaving the depth buffer as it is. */

    /* In place of pl_submit, which it may call. It gets the pass with one slice of its draws, or is
       called once if there are none. The picture's framebuffer and viewport, blending and the depth
       mask are set before each call; whatever else it changes, it must put back. */
    void (*draw)(pl_renderer *renderer, const pl_pass *slice);
    /* For uniforms of its own: called by pl_submit before each draw. */
    void (*prepare_draw)(const pl_pass *slice, const pl_draw *draw, const pl_program *program);
    const void *data;
};
