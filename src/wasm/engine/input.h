#pragma once

#include "scene/input.h"

/* Where the exports of input.c put the events. Each module that links them defines it. */
extern pl_input *const pl_forwarded_input;

pl_pixels pl_request_pixels(const char *x, const char *y);
