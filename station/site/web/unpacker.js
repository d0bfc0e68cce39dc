// A worker that fetches one of the site's large files. They are packed with xz, so their size does not depend on the
// server. Unpacking is slow: here it uses another core, and leaves the page free for a student's predictions.
import xz from "xz-decompress";

async function attempt(url, cache) {
  const reply = await fetch(url, { cache });
  if (!reply.ok) throw new Error(`${url} gave ${reply.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      postMessage({ bytes: (bytes += chunk.length) });
      onward.enqueue(chunk);
    },
  });
  return new Response(new xz.XzReadableStream(reply.body.pipeThrough(counter))).arrayBuffer();
}

// The second try passes the browser's cache by, which may hold a Wi-Fi login page under this name.
onmessage = ({ data: url }) =>
  attempt(url, "force-cache")
    .catch(() => attempt(url, "reload"))
    .then(
      (file) => postMessage({ file }, [file]),
      () => postMessage({}),
    );
