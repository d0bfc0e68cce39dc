// A lesson's work as a resume code, just as station/course/work.py writes one. This needs no server.
async function resumeCode(json) {
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, "0")).join("");
  const letter = (five) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(five.padEnd(5, "0"), 2)];
  return `SL${JSON.parse(json).format}-${bits.replace(/.{1,5}/g, letter)}-END`;
}

// Put the work into each of lesson.saver.Saver's links and boxes.
function fillSavers(place, json, code) {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(json)}`;
  for (const link of place.querySelectorAll(".sl-saver a[download]")) link.href = href;
  for (const box of place.querySelectorAll(".sl-copy-code textarea")) box.value = code;
  for (const box of place.querySelectorAll(".sl-copy-link textarea")) {
    box.value = box.value.replace(/#.*/, `#work=${code}`);
    const warning = box.closest(".sl-saver").querySelector(".sl-long-link");
    warning.hidden = box.value.length <= Number(warning.dataset.limit);
  }
}
