#pragma once

/* Sends GL calls to the module's `gl` from now on. Every GL name from before is forgotten. */
void pl_take_up_context();
