// Python's memory, saved while the site is built and put back in the browser. That spares every student its imports.
// snapshot.mjs saves it and worker.js puts it back, and both must lay out the rest of the runtime alike.
export const LIBRARY = "/lib/python3.14/site-packages";
const EXTENSION = `${LIBRARY}/pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so`;

// The environment is the first thing in the heap, so it must not depend on the browser's language.
export const settings = () => ({
  _sysExecutable: "/python",
  env: { LANG: "C.UTF-8", PYTHONPATH: LIBRARY, PYTHONNODEBUGRANGES: "1", PYDANTIC_DISABLE_PLUGINS: "1" },
});

// Compiled code is not in the memory, which only points at it. So it is loaded before Python, always to the same place.
// The result stands for that place.
export function link(module) {
  const trampoline = module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  if (!module.HEAP32[trampoline / 4]) module.wasmTable.grow(1); // See apple.js.
  module.loadDynamicLibrary(EXTENSION, { global: false, nodelete: true }, {});
  module.FS.truncate(EXTENSION, 0); // Or else its import would copy the file into the memory.
  return module._malloc(1) + module.wasmTable.length;
}

// A snapshot is kept as its difference from the memory before Python starts. That is smaller, and whatever a browser
// has set up in its own way, such as the trampoline, stays so. Doing this twice undoes it.
export function toggle(snapshot, before) {
  const words = new Uint32Array(snapshot.buffer);
  const start = words[1] / 4; // Past Pyodide's header.
  for (let at = 0; at < before.length; at++) words[start + at] ^= before[at];
}

export const inUse = (module) => module.HEAPU32.subarray(0, module._sbrk(0) / 4);
export const PLACE = 3; // A spare word of the header, for the result of `link`.

export function restore(module, snapshot, place) {
  if (new Uint32Array(snapshot.buffer)[PLACE] !== place) throw new Error("Python's saved memory does not fit.");
  toggle(snapshot, inUse(module));
  module.growMemory(snapshot.length);
  const rest = module.API.restoreSnapshot(snapshot);
  module.API.restoreSnapshot = () => rest; // Pyodide would wait for the snapshot before it compiled anything.
}
