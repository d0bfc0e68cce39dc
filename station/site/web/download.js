// Fetching one of the site's large files. They are packed with xz, so their size does not depend on the server.
class DownloadError extends Error {}

// What kind of failure an error is. The detail of a failed download is its address.
export function failureOf(error) {
  if (error instanceof DownloadError) return { failure: "download", detail: error.message };
  return { failure: "crash", detail: String(error) };
}

// The page itself fetches, since only it can prove to a room that this is the teacher.
async function feed(worker, url, cache, onBytes) {
  const reply = await fetch(url, { cache });
  if (!reply.ok) throw new Error(`${url} gave ${reply.status}`);
  const reader = reply.body.getReader();
  for (let bytes = 0, part; !(part = await reader.read()).done;) {
    worker.postMessage(part.value);
    onBytes((bytes += part.value.length));
  }
  worker.postMessage(false); // The end.
}

function attempt(unpacker, { url, unpacked }, cache, onBytes) {
  const worker = new Worker(unpacker, { type: "module" });
  worker.postMessage(unpacked);
  return new Promise((done, fail) => {
    const lost = () => fail(new DownloadError(url));
    worker.onmessage = ({ data }) => (data ? done(data) : lost());
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ? new Error(event.message) : new DownloadError(unpacker));
    };
    feed(worker, url, cache, onBytes).catch(lost);
  }).finally(() => worker.terminate());
}

// The second try passes the browser's cache by, which may hold a Wi-Fi login page under this name.
export function download(unpacker, file, onBytes) {
  return attempt(unpacker, file, "force-cache", onBytes).catch(() => attempt(unpacker, file, "reload", onBytes));
}

export function importScript(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}
