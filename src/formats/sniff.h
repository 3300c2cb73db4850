#pragma once

#include "core/memory.h"

/* What a file is, judged by its first bytes (give it 1 KB): "text", "utf-8" (with a byte-order
   mark), "utf-16le", "utf-16be", "gzip", "zip", "empty", "lfs", "html", "wide-text" (UTF-16 without
   a mark, or UTF-32), "binary", or the name of a format as people say it, such as "PNG" or "FBX".
 */
const char *pl_sniff(pl_bytes head);
