// As much of pngjs as these scripts use.
declare module 'pngjs' {
  export class PNG {
    constructor(size: { width: number; height: number });
    width: number;
    height: number;
    data: Buffer;
    static sync: { read(bytes: Buffer): PNG; write(image: PNG): Buffer };
  }
}
