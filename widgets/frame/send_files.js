// Sends files to the kernel, one in each message. A large message would close the page's connection without a word.
async function sendFiles(model, files, limit, more = {}) {
  for (const [index, file] of files.entries()) {
    const about = { ...more, name: file.name, size: file.size, first: index === 0, last: index === files.length - 1 };
    // A folder, or a file that has been moved, cannot be read. It arrives empty, and is named as left out.
    const data = file.size && file.size <= limit ? await file.arrayBuffer().catch(() => null) : null;
    model.send(about, undefined, data ? [data] : []);
  }
}
