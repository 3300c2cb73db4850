/* What can be learnt of an image before and after it is decoded. */
#pragma once

#include "core/memory.h"

constexpr uint32_t PL_MAX_IMAGE_PIXELS = 1U << 28;

typedef struct {
    const char *format;     /* As pl_sniff names it, or "TGA". */
    uint32_t width, height; /* 0 unless it is an image that we or the browser can decode. */
    bool opaque;            /* Known from the header, so its pixels need no survey for alpha. */
    /* Bytes to cut out, since browsers always apply the rotation in them. */
    size_t exif_start, exif_end;
} pl_image_info;

/* Rows of RGBA bytes, top first. */
typedef struct {
    uint32_t width, height;
    uint8_t *pixels;
    const char *problem; /* A note's code if it could not be decoded. */
} pl_image;

/* Reads headers only, so the start of the file is usually enough. */
pl_image_info pl_image_probe(pl_bytes file);

/* The PL_IMAGE_ flags of core/material.h for these RGBA pixels. */
uint32_t pl_image_survey(pl_bytes pixels);

/* `size` bytes, at most 4, or 0 past the end of the file. */
uint32_t pl_read_little(pl_bytes file, size_t offset, size_t size);
