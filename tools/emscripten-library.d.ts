/** What Emscripten's compiler gives a JavaScript library. */
declare const LibraryManager: { library: Record<string, any> };
