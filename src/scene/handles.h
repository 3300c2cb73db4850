/* The frame round a section plane, and how dragging its handles moves the plane. */
#pragma once

#include "scene/camera.h"
#include "scene/input.h"
#include "scene/plane.h"

/* One in the middle slides the plane, and one on each of two edges tilts it about the middle. */
typedef enum { PL_HANDLE_SLIDE, PL_HANDLE_TILT_X, PL_HANDLE_TILT_Y, PL_HANDLE_COUNT } pl_handle;

typedef struct {
    pl_plane plane;
    pl_point x; /* Along the frame. It turns with the plane, so that no handle jumps in a drag. */
} pl_section;

typedef struct {
    pl_point corners[4], handles[PL_HANDLE_COUNT];
    double range[2]; /* How far the plane can slide from where it is, and still meet the scene. */
} pl_section_frame;

/* Neither direction need have unit length, and `x` may be zero. */
pl_section pl_section_make(pl_point point, pl_point normal, pl_point x);

pl_section_frame pl_section_frame_of(const pl_section *section, pl_box scene);

/* How far along the normal a drag takes a handle that is `at` that place. */
double pl_section_drag_length(const pl_section *section, pl_point at, const pl_camera *camera,
                              pl_pixels viewport, pl_pixels drag);

/* Moves a handle by `length` along the normal, and then by `steps` of a key: each a hundredth of
   the scene, or a degree. */
void pl_section_move(pl_section *section, pl_box scene, pl_handle handle, double length,
                     double steps);
