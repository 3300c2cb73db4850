/** What Emscripten's generated code offers, as far as the shell uses it. */
export interface EmscriptenModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  gl?: object;
  FS: {
    filesystems: Record<string, object>;
    mkdir(path: string): void;
    mount(type: object, options: object, path: string): void;
    unmount(path: string): void;
  };
  [exported: `_pl_${string}`]: () => void;
}

export type Factory = (settings: object) => Promise<EmscriptenModule>;
export type Build = { factory: Factory; module: WebAssembly.Module };
declare const factory: Factory;
export default factory;
