/* The one camera that every controller moves. Distances are in the file's units, angles in
   radians. */
#pragma once

#include "core/point.h"

constexpr double PL_MAX_PITCH = 89 * PL_PI / 180;

typedef struct {
    pl_point eye, target;
    pl_point up; /* The axis that it turns about; not necessarily square to the view. */
    double fov;  /* Vertical. An orthographic view is as tall as a perspective one at the target. */
    bool orthographic;
} pl_camera;

/* Unit axes of the view; `back` points from the target to the eye. */
typedef struct {
    pl_point right, up, back;
} pl_basis;

/* Seen from the front, a little to the right and above. */
pl_camera pl_camera_default(bool z_up);

pl_basis pl_camera_basis(const pl_camera *camera);
double pl_camera_distance(const pl_camera *camera);

/* How much of the world the view spans from bottom to top, at the target. */
double pl_camera_span(const pl_camera *camera);

/* Moves the eye round the target. Positive yaw turns the view left, positive pitch up. */
void pl_camera_orbit(pl_camera *camera, double yaw, double pitch);

/* Moves the target round the eye, likewise. */
void pl_camera_look(pl_camera *camera, double yaw, double pitch);

void pl_camera_move(pl_camera *camera, pl_point offset);

/* Multiplies the distance by `factor`, keeping what is at (x, y) there. Those are in view heights
   from the middle, right and up. */
void pl_camera_zoom(pl_camera *camera, double factor, double x, double y);

/* Shows all of `box` from the present direction. `aspect` is width over height. */
void pl_camera_frame(pl_camera *camera, pl_box box, double aspect);
