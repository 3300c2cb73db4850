// An Emscripten library that takes out of its runtime what Plinth never calls. The runtime's objects
// are opaque to minifiers, and every embed downloads them.
// The functions here are copied as text, in syntax that the SDK's own parser must know.
/* global LibraryManager, FS, MEMFS, GL, GLctx, HEAP32, Module */

const { $FS, $MEMFS, $WORKERFS, $PATH, $PATH_FS, $SYSCALLS, $GL } = LibraryManager.library;

/** @param {object | undefined} object @param {string} names */
function remove(object, names) {
  for (const name of names.split(/\s+/)) Reflect.deleteProperty(object ?? {}, name);
}

// Files are only mounted and read through: there is no writing, and no device or standard stream.
if ($WORKERFS) {
  remove(
    $FS,
    `syncfs create mkdirTree mkdev symlink rename rmdir readdir unlink mayDelete stat lstat fstat
    chmod lchmod fchmod chown lchown fchown truncate ftruncate utime write allocate mmap msync munmap
    ioctl readFile writeFile chdir quit findObject analyzePath createPath createFile createDataFile
    createDevice forceLoadFile createLazyFile createPreloadedFile indexedDB DB_NAME saveFilesToDB
    loadFilesFromDB chrdev_stream_ops registerDevice getDevice createStandardStreams
    nodePermissions flagsToPermissionString getMode major minor makedev isSocket isFile isBlkdev isFIFO
    llseek readlink flagModes modeStringToFlags DB_VERSION DB_STORE_NAME`,
  );
  const skipped = 'init createDefaultDirectories createDefaultDevices createSpecialDirectories';
  for (const name of `${skipped} mayLookup mayCreate mayOpen`.split(' ')) $FS[name] = () => 0;
  remove($MEMFS, 'getFileDataAsTypedArray expandFileStorage resizeFileStorage');
  remove($MEMFS.node_ops, 'getattr setattr rename unlink rmdir readdir symlink readlink');
  remove($WORKERFS.node_ops, 'getattr setattr mknod rename unlink rmdir readdir symlink readlink');
  remove($WORKERFS.stream_ops, 'write llseek');
  remove($PATH, 'extname join');
  remove($PATH_FS, 'relative');
  // It holds nothing but the folder to mount on.
  remove($MEMFS, 'ops_table stream_ops');
  $MEMFS.createNode = (/** @type {unknown[]} */ ...where) =>
    Object.assign(FS.createNode(...where), { node_ops: MEMFS.node_ops });
  remove($SYSCALLS, 'doStat doMsync doMkdir doMknod doReadlink doAccess doDup doWritev');
  Object.assign(LibraryManager.library, { $TTY: {}, $TTY__postset: '' });
}

// The shell makes the context.
remove($GL, 'createContext deleteContext');

Object.assign(LibraryManager.library, {
  // Only ever asked for a status.
  /** @type {(program: number, name: number, result: number) => void} */
  glGetProgramiv: function (program, name, result) {
    HEAP32[result >> 2] = GLctx.getProgramParameter(GL.programs[program], name);
  },
  // None of them is a pointer to a C function.
  /** @type {(callbacks: Function[]) => void} */
  $callRuntimeCallbacks: function (callbacks) {
    for (const callback of callbacks.splice(0)) callback(Module);
  },
});
