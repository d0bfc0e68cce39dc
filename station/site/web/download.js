// Fetching one of the site's large files, through unpacker.js.
class DownloadError extends Error {}

// What kind of failure an error is. The detail of a failed download is its address.
export function failureOf(error) {
  if (error instanceof DownloadError) return { failure: "download", detail: error.message };
  return { failure: "crash", detail: String(error) };
}

export function download(unpacker, url, onBytes) {
  const worker = new Worker(unpacker, { type: "module" });
  worker.postMessage(url);
  return new Promise((done, fail) => {
    worker.onmessage = ({ data }) => {
      if ("bytes" in data) onBytes(data.bytes);
      else data.file ? done(data.file) : fail(new DownloadError(url));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ? new Error(event.message) : new DownloadError(unpacker));
    };
  }).finally(() => worker.terminate());
}

export function importScript(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}
