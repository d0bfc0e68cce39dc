// A worker that unpacks one xz file, piece by piece as it arrives. That is slow: here it uses another core, and leaves
// the page free for a student's predictions. It answers with the file, or with null if that is damaged.
import xz from "xz-decompress";

const pieces = new ReadableStream({
  start(stream) {
    onmessage = ({ data }) => (data ? stream.enqueue(data) : stream.close());
  },
});
new Response(new xz.XzReadableStream(pieces)).arrayBuffer().then(
  (file) => postMessage(file, [file]),
  () => postMessage(null),
);
