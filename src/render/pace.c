#include "render/pace.h"

#include "core/memory.h"

/* With fewer, the time goes on pixels and on polling, and says nothing about primitives. */
constexpr int LEAST_BUDGET = 50000;

pl_pace pl_pace_guess(bool software) {
    return (pl_pace){.primitives_per_ms = software ? 3000 : 100000};
}

void pl_pace_mark(pl_pace *pace, double primitives, double now) {
    if (pace->fence) {
        glDeleteSync(pace->fence);
    } else {
        pace->started = now;
        pace->primitives = 0;
    }
    pace->primitives += primitives;
    pace->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

bool pl_pace_busy(pl_pace *pace, double now) {
    if (!pace->fence) return false;
    GLint status = GL_SIGNALED;
    glGetSynciv(pace->fence, GL_SYNC_STATUS, 1, nullptr, &status);
    if (status == GL_UNSIGNALED) return true;
    glDeleteSync(pace->fence);
    pace->fence = nullptr;

    double elapsed = PL_MAX(now - pace->started, 1), seen = pace->primitives / elapsed;
    bool telling =
        pace->primitives >= LEAST_BUDGET / 2.0 && (seen > pace->primitives_per_ms || elapsed > 10);
    if (telling)
        pace->primitives_per_ms =
            (pace->primitives_per_ms + PL_MIN(seen, 4 * pace->primitives_per_ms)) / 2;
    return false;
}

double pl_pace_budget(const pl_pace *pace, double milliseconds) {
    return PL_MAX(pace->primitives_per_ms * milliseconds, LEAST_BUDGET);
}
