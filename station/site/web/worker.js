// The worker in which Python runs. python.js talks to it, and widgets/browser/ is what it starts.
import "./apple.js";
import { loadPyodide } from "pyodide";
import { failureOf, importScript } from "./download.js";
import { LIBRARY, link, restore, settings } from "./memory.js";

const arriving = {};
let pyodide, packs, tab;

// The page sends each of the files that Python starts from as soon as it is unpacked.
function arrival(name) {
  if (!arriving[name]) {
    const entry = (arriving[name] = {});
    entry.file = new Promise((arrive) => (entry.arrive = arrive));
  }
  return arriving[name];
}

const take = (name) => arrival(name).file.finally(() => delete arriving[name]);

// A pack is a zip with no compression. Python's own zipfile would take ten times as long.
function unzip(FS, bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let at = 0; view.getUint32(at, true) === 0x04034b50;) {
    const [size, start] = [view.getUint32(at + 18, true), at + 30 + view.getUint16(at + 26, true)];
    const path = `${LIBRARY}/${new TextDecoder().decode(bytes.subarray(at + 30, start))}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, (at = start + size)));
  }
}

async function createPyodideModule(usual) {
  const runtime = await take("runtime").then(importScript);
  const module = await runtime.default(usual);
  unzip(module.FS, new Uint8Array(await take("start")));
  const place = link(module);
  restore(module, await take("memory"), place);
  return module;
}

// Python asks for this in the middle of an import, so it cannot wait for a promise.
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return 0;
  }
  return request.status === 200 ? pyodide.toPy(request.response) : request.status;
}

function post(text, buffers) {
  const copies = buffers.toJs();
  postMessage(
    { text, buffers: copies },
    copies.map(({ buffer }) => buffer),
  );
}

const orders = {
  async start({ urls, notebooks }) {
    // Pyodide fetches its two files itself. It can do without the second, the standard library.
    const usual = fetch;
    const headers = { "Content-Type": "application/wasm" };
    self.fetch = async (url) => new Response(String(url).endsWith(".wasm") ? await take("wasm") : "", { headers });
    pyodide = await loadPyodide({
      ...settings(),
      indexURL: new URL(".", location).href,
      createPyodideModule,
      lockFileContents: { info: PYODIDE_INFO, packages: {} },
      _loadSnapshot: new Uint8Array(), // `restore` has the real one.
    });
    self.fetch = usual;
    pyodide._api.on_fatal = (error) => postMessage({ failure: "crash", detail: String(error) });
    // The page waits for this lock, and so hears of any end of this worker.
    navigator.locks?.request(self.name, () => new Promise(() => postMessage({ locked: true })));
    pyodide.pyimport("widgets.browser.warm_up").wake_up();
    const unpack = (archive) => unzip(pyodide.FS, archive.toJs?.() ?? new Uint8Array(archive));
    packs = pyodide.pyimport("widgets.browser.packs").Packs(LIBRARY, (name) => fetchNow(urls[name]), unpack);
    pyodide.FS.chdir(`${LIBRARY}/station/_bundled/notebooks`);
    tab = pyodide.pyimport("widgets.browser.tab").Tab(post, notebooks);
  },

  add: ({ pack, archive }) => packs.add(pack, archive),
  open: ({ notebook, address, visit }) => tab.open(notebook, address, visit),
  leave: () => tab.leave(),
  hear: ({ text, buffers }) => tab.relay.hear(text, pyodide.toPy(buffers)),
};

// Orders are carried out in turn, and none after one that has failed.
let queue = Promise.resolve();
onmessage = ({ data }) => {
  if (data.file) return arrival(data.name).arrive(data.file);
  queue = queue
    .then(() => orders[data.order](data))
    .catch((error) => {
      postMessage(failureOf(error));
      return new Promise(() => {});
    });
};
