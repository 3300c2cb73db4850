/** What Emscripten's compiler gives a JavaScript library. */
declare const LibraryManager: { library: Record<string, any> };
/** What the functions of such a library see when they run. */
declare const FS: any, MEMFS: any, GL: any, GLctx: any, HEAP32: Int32Array, Module: object;
