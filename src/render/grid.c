#include "render/grid.h"

#include "render/ink.h"
#include "shaders.h"

/* Across the span there are from this many cells to ten times as many. */
constexpr int FEWEST_CELLS = 8;
/* In spans, from the point under the target to where it has faded out. */
constexpr double REACH = 1.1;

static const pl_shader GRID_SHADER = {COVER_VERTEX_GLSL, {GRID_FRAGMENT_GLSL}};

/* With the height as z. */
static pl_point to_ground(const pl_grid *grid, pl_point point) {
    return grid->z_up ? point : (pl_point){point.x, point.z, point.y};
}

pl_grid pl_grid_make(const pl_camera *camera, pl_box bounds, bool z_up) {
    pl_grid grid = {z_up, .span = pl_camera_span(camera)};
    grid.height = to_ground(&grid, bounds.low).z;
    /* Close to the top of a tower, the ground is still far away. */
    double altitude = fabs(to_ground(&grid, camera->eye).z - grid.height);
    if (!camera->orthographic) grid.span = PL_MAX(grid.span, 2 * altitude * tan(camera->fov / 2));
    grid.step = pow(10, floor(log10(grid.span / FEWEST_CELLS)));
    return grid;
}

static bool is_seen_from_above(const pl_grid *grid, const pl_frustum *frustum) {
    return frustum->camera.orthographic ? to_ground(grid, frustum->basis.back).z >= 0
                                        : to_ground(grid, frustum->camera.eye).z >= grid->height;
}

/* Sets the matrices that take a point of the screen to its line of sight, in cells from `anchor`.
 */
static void set_sights(GLuint program, const pl_grid *grid, const pl_frustum *frustum,
                       pl_point anchor) {
    pl_point right = to_ground(grid, frustum->basis.right), up = to_ground(grid, frustum->basis.up);
    pl_point screen[3] = {pl_scale(right, (frustum->right - frustum->left) / 2),
                          pl_scale(up, (frustum->top - frustum->bottom) / 2),
                          pl_step(pl_scale(right, (frustum->right + frustum->left) / 2), up,
                                  (frustum->top + frustum->bottom) / 2)};
    pl_point starts[3] = {[2] = pl_sub(to_ground(grid, frustum->camera.eye), anchor)};
    pl_point ways[3] = {[2] = pl_scale(to_ground(grid, frustum->basis.back), -1)};
    pl_point *moved = frustum->camera.orthographic ? starts : ways;
    mat3 start_matrix, way_matrix;
    for (int i = 0; i < 3; i++) {
        moved[i] = pl_add(moved[i], screen[i]);
        pl_point_store(pl_scale(starts[i], 1 / grid->step), start_matrix[i]);
        pl_point_store(ways[i], way_matrix[i]);
    }
    glUniformMatrix3fv(glGetUniformLocation(program, "starts"), 1, GL_FALSE, start_matrix[0]);
    glUniformMatrix3fv(glGetUniformLocation(program, "ways"), 1, GL_FALSE, way_matrix[0]);
}

static void set_vector(GLuint program, const char *name, double x, double y, double z) {
    glUniform3f(glGetUniformLocation(program, name), (float)x, (float)y, (float)z);
}

static void draw_grid(pl_renderer *renderer, const pl_pass *pass) {
    const pl_grid *grid = pass->data;
    const pl_frustum *frustum = &renderer->list.frustum;
    GLuint program = pl_use_program(renderer, pass)->name;

    /* A crossing of strong lines near the target. Survey coordinates cancel against it in doubles.
     */
    pl_point target = to_ground(grid, frustum->camera.target);
    double strong = 10 * grid->step;
    pl_point anchor = {rint(target.x / strong) * strong, rint(target.y / strong) * strong,
                       grid->height};
    set_sights(program, grid, frustum, anchor);
    pl_point middle = pl_scale(pl_sub(target, anchor), 1 / grid->step);
    set_vector(program, "pool", middle.x, middle.y, REACH * grid->span / grid->step);
    set_vector(program, "axes", -anchor.x / grid->step, -anchor.y / grid->step, grid->z_up);

    bool above = is_seen_from_above(grid, frustum);
    double crowding = log10(grid->span / grid->step / FEWEST_CELLS);
    set_vector(program, "style", crowding, above ? 1 : 0.5, renderer->view.pixel_ratio);
    glUniform3fv(glGetUniformLocation(program, "ink"), 1, pl_view_ink(&renderer->view));
    /* The scene is all on one side of the ground, so the grid is behind all of it or before all of
       it. No floor can flicker against it, and it needs no room between the near and far planes. */
    glDepthRangef(above, above);
    pl_cover_viewport();
    glDepthRangef(0, 1);
}

void pl_add_grid_pass(pl_renderer *renderer, pl_grid grid) {
    pl_grid *kept = PL_NEW(&renderer->list.arena, pl_grid, 1);
    *kept = grid;
    bool above = is_seen_from_above(&grid, &renderer->list.frustum);
    pl_renderer_add_pass(renderer,
                         &(pl_pass){above ? PL_STAGE_BETWEEN : PL_STAGE_OVERLAY, &GRID_SHADER,
                                    .blends = true, .draw = draw_grid, .data = kept});
}
