/** Filled in by tools/build-site.js. The version is a hash of the files. */
declare const APP: { version: string; files: string[] };
