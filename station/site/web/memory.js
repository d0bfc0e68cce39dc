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

export const inUse = (module) => module.HEAPU32.subarray(0, module._sbrk(0) / 4);
const [LENGTH, PLACE] = [1, 3]; // Words of Pyodide's header: its length, and a spare one for the result of `link`.
const BLOCK = 4096; // Words.

// After the header comes the difference from the memory `before` Python started, in blocks that each follow their address.
// Unchanged blocks are left out, but for the last. That is quicker to unpack, and whatever a browser has set
// up in its own way, such as the trampoline, stays so.
export function save(pyodide, module, before, place) {
  const snapshot = new Uint32Array(pyodide.makeMemorySnapshot().buffer);
  const [header, end] = [snapshot.slice(0, snapshot[LENGTH] / 4), inUse(module).length];
  const [now, parts] = [snapshot.subarray(header.length, header.length + end), [header]];
  header[PLACE] = place;
  for (let at = 0; at < end; at += BLOCK) {
    const change = new Uint32Array(BLOCK).map((_, step) => now[at + step] ^ before[at + step]);
    if (change.some(Boolean) || at + BLOCK >= end) parts.push(Uint32Array.of(at), change);
  }
  return parts;
}

export function restore(module, file, place) {
  const words = new Uint32Array(file);
  if (words[PLACE] !== place) throw new Error("Python's saved memory does not fit.");
  module.growMemory(4 * (words.at(-1 - BLOCK) + BLOCK));
  const [heap, used] = [module.HEAPU32, inUse(module).length];
  for (let from = words[LENGTH] / 4; from < words.length; from += 1 + BLOCK) {
    const [at, change] = [words[from], words.subarray(from + 1, from + 1 + BLOCK)];
    heap.set(at < used ? change.map((word, step) => word ^ heap[at + step]) : change, at);
  }
  const rest = module.API.restoreSnapshot(new Uint8Array(file, 0, words[LENGTH]));
  module.API.restoreSnapshot = () => rest; // Pyodide would wait for the snapshot before it compiled anything.
}
