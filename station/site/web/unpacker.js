// A worker that unpacks one xz file, piece by piece as it arrives. That is slow: here it uses another core, and leaves
// the page free for a student's predictions. It answers with the file, or with null if that is damaged.
import xz from "xz-decompress";

async function unpack(pieces, size) {
  const [file, reader] = [new Uint8Array(size), new xz.XzReadableStream(pieces).getReader()];
  let filled = 0;
  for (let part; !(part = await reader.read()).done; filled += part.value.length) file.set(part.value, filled);
  if (filled < size) throw new Error("The file is too short.");
  return file.buffer;
}

// The first message is the unpacked size, which spares a second copy of the file. The rest are its pieces.
onmessage = ({ data: size }) => {
  const pieces = new ReadableStream({
    start(stream) {
      onmessage = ({ data }) => (data ? stream.enqueue(data) : stream.close());
    },
  });
  unpack(pieces, size).then(
    (file) => postMessage(file, [file]),
    () => postMessage(null),
  );
};
