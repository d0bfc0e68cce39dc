// The page's handle on the worker. To the widgets' own scripts it stands in for a Jupyter kernel.
import { download, failureOf, importScript } from "./download.js";

const FIRST = ["memory", "wasm", "start", "runtime"]; // The files that Python starts from.
const STALLED_SECONDS = 20;

export class Python {
  connectionStatus = "connected";
  statusChanged = { connect: (listener) => this.#listeners.push(listener) };
  #listeners = [];
  #bytes = new Map(); // How much has come of each file that was asked for.
  #passed = new Map();
  #unanswered = new Map(); // The callbacks of each message that Python has yet to deal with.
  #silence = 0;
  #sent = 0;

  // `report` gets downloads, a page's progress, the page itself and failures.
  constructor(site, report) {
    this.site = site;
    this.report = report;
    this.urls = Object.fromEntries(
      Object.entries(site.files).map(([name, { url }]) => [name, new URL(url, location).href]),
    );
    const name = `station-lab-python-${Math.random()}`;
    this.worker = new Worker(this.urls.worker, { type: "module", name });
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message ? "crash" : "download", event.message || this.urls.worker);
    };
    this.worker.onmessage = ({ data }) => {
      this.#silence = 0;
      if (data.text) this.queue = this.queue.then(() => this.#receive(data)).catch(console.error);
      else if (data.locked) navigator.locks.request(name, () => this.fail("crash", "The worker has ended."));
      else this.fail(data.failure, data.detail);
    };
    this.worker.postMessage({ order: "start", urls: this.urls, notebooks: site.notebooks });
    for (const name of FIRST) this.#pass(name, (file) => ({ name, file }));
    this.queue = this.#get("manager")
      .then(importScript)
      .then(({ Manager }) => (this.manager = new Manager(this)))
      .catch((error) => this.#failWith(error));
    setInterval(() => this.#unanswered.size && ++this.#silence === STALLED_SECONDS && this.#tell("stalled"), 1000);
  }

  get works() {
    return this.connectionStatus === "connected";
  }

  // The bytes that have come and that are wanted, of the files that are not yet whole.
  get downloads() {
    const sum = (size) => [...this.#bytes].reduce((total, entry) => total + size(entry), 0);
    return [sum(([, bytes]) => bytes), sum(([name]) => this.site.files[name].size)];
  }

  async prepare(packs) {
    if (this.downloads[0] >= this.downloads[1]) this.#bytes.clear();
    await Promise.all(packs.map((pack) => this.#pass(pack, (archive) => ({ order: "add", pack, archive }))));
  }

  open(notebook, visit) {
    this.worker.postMessage({ order: "open", notebook, address: location.href, visit });
  }

  leave() {
    this.worker.postMessage({ order: "leave" });
  }

  send(comm_id, data, callbacks, buffers = []) {
    const id = String(++this.#sent);
    this.#unanswered.set(id, callbacks);
    this.worker.postMessage({ order: "hear", text: JSON.stringify({ id, comm_id, data }), buffers });
    return id;
  }

  fail(kind, detail) {
    if (!this.works) return;
    console.warn(detail);
    this.connectionStatus = "disconnected";
    this.worker.terminate();
    // What Python said before it ended may be the student's latest work.
    Promise.race([this.queue, new Promise((done) => setTimeout(done, 1000))]).then(() => {
      this.#tell("dead");
      this.report({ kind: "failure", cause: kind, detail });
    });
  }

  #failWith(error) {
    const { failure, detail } = failureOf(error);
    this.fail(failure, detail);
    return new Promise(() => {});
  }

  #tell(status) {
    for (const listener of this.#listeners) listener(this, status);
  }

  #count(name, bytes) {
    this.#bytes.set(name, bytes);
    this.report({ kind: "download" });
  }

  #get(name) {
    this.#count(name, 0);
    const file = { url: this.urls[name], unpacked: this.site.files[name].unpacked };
    return download(this.urls.unpacker, file, (bytes) => this.#count(name, bytes));
  }

  // Hands a file to the worker, once.
  #pass(name, message) {
    if (!this.#passed.has(name)) {
      const passed = this.#get(name).then((file) => this.worker.postMessage(message(file), [file]));
      this.#passed.set(
        name,
        passed.catch((error) => this.#failWith(error)),
      );
    }
    return this.#passed.get(name);
  }

  async #receive({ text, buffers }) {
    for (const message of JSON.parse(text)) {
      message.buffers = buffers.splice(0, message.buffers).map(({ buffer }) => new DataView(buffer));
      if (message.kind.startsWith("comm_")) {
        await this.manager.receive(message).catch(console.error);
      } else if (message.kind === "idle") {
        this.#unanswered.get(message.parent)?.iopub?.status?.({ content: { execution_state: "idle" } });
        this.#unanswered.delete(message.parent);
        this.#tell("idle");
      } else {
        this.report(message);
      }
    }
  }
}
