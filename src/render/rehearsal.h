/* Drivers compile a shader for good only when it first draws, which can take longer than opening a
   small model. So an idle viewer draws a triangle, unseen, in the ways that most models need. */
#pragma once

#include "render/renderer.h"

/* Begins the picture for `step`, from 0, in `scene`, which it keeps for itself. Gives false, having
   emptied the scene, once there are no more. */
bool pl_rehearse(pl_renderer *renderer, pl_scene *scene, unsigned step, int width, int height);
