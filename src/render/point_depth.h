/* Shading by depth, which gives a point cloud its shape. */
#pragma once

#include "render/pass.h"

void pl_add_point_depth(pl_renderer *renderer);
