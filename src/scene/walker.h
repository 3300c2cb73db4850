/* The camera of someone on foot: an upright cylinder that falls, climbs steps and slides along
   walls. The bottom of the scene's bounds is a floor too. */
#pragma once

#include "scene/camera.h"
#include "scene/surroundings.h"

/* Zeroed, it has not been anywhere. */
typedef struct {
    pl_surroundings near;
    pl_point eye;  /* Where it last put the camera. */
    pl_point feet; /* In the scene's coordinates, as is `firm`. */
    pl_point firm; /* Where to put it back if it falls off the model. */
    bool has_firm, standing;
    double rising; /* In eye heights a second. */
    double lag;    /* How far the eye is from its place, while it catches up with a step. */
} pl_walker;

typedef struct {
    const pl_world *world;
    double eye_height;
    double seconds;
    double right, ahead; /* How far to go in that time, in eye heights. */
    bool jumps;
} pl_stride;

/* Guesses from its size whether the scene is in metres, in millimetres or in neither. */
double pl_usual_eye_height(pl_box scene, pl_point up);

/* Stands the camera on the floor below it, or on a clear one if it is not over the scene. One that
   was `placed` near the ground stays there even so. */
void pl_walker_enter(pl_walker *walker, pl_camera *camera, const pl_stride *stride, bool placed);

/* Goes on from wherever the camera is, also if it was moved. Gives whether it is at rest. */
bool pl_walker_advance(pl_walker *walker, pl_camera *camera, const pl_stride *stride);

void pl_walker_clear(pl_walker *walker);
