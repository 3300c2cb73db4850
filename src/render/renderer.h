/* Draws a draw list into a target, a slice at a time, so that no single batch of work is long
   enough to freeze the page or trip a GPU watchdog. */
#pragma once

#include "render/blend_order.h"
#include "render/pace.h"
#include "render/programs.h"
#include "render/target.h"

typedef enum {
    PL_QUALITY_HURRIED, /* The camera is moving, so detail may give way to speed. */
    PL_QUALITY_FULL,    /* All detail; software GL leaves antialiasing for later if that is dear. */
    PL_QUALITY_BEST
} pl_quality;

typedef struct {
    bool software;
    pl_target aliased, antialiased, offscreen;
    pl_programs programs;
    pl_pace pace;
    GLuint frame_buffer, sorted_indices;
    GLuint samplers[2]; /* Repeating and clamping. */
    pl_texture white;

    /* The picture in hand. */
    const pl_scene *scene;
    pl_target *target;
    pl_view view;
    pl_draw_list list;
    size_t drawn;
    bool begun;
} pl_renderer;

typedef struct {
    bool software, anisotropy, parallel_compile;
} pl_gpu_features;

/* In the current context. After a lost context, call it again. */
void pl_renderer_open(pl_renderer *renderer, pl_gpu_features features);

typedef struct {
    const pl_scene *scene; /* Must not change until the picture is done or dropped. */
    pl_view view;
    pl_quality quality;
    bool aliased;   /* Whatever the quality. */
    bool offscreen; /* To be read, not presented; it must be of the best quality. */
    pl_chunk_pager *page_in;
} pl_picture_desc;

/* The most primitives that a hurried picture should have. */
double pl_renderer_hurried_budget(const pl_renderer *renderer);

/* Decides what to draw, dropping any picture in hand. Draws nothing yet. */
void pl_renderer_begin(pl_renderer *renderer, const pl_picture_desc *desc);

/* Of the picture in hand: how long it should take, and whether no quality could better it. */
double pl_renderer_milliseconds(const pl_renderer *renderer);
bool pl_renderer_is_final(const pl_renderer *renderer);

/* Draws a slice, and gives whether it was the last. Wait for the GPU between calls. */
bool pl_renderer_continue(pl_renderer *renderer, double now);
