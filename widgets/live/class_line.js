// The browser's half of live.line.ClassLine. Only a server with a live class gives a page `stationClass`.
function render({ model }) {
  const line = window.stationClass;
  if (!line) return void model.send({ kind: "absent" });
  const pass = (message) => line.send(message) || model.send({ kind: "unsent" });
  model.on("msg:custom", pass);
  const stop = line.listen((message) => {
    try {
      model.send(message);
    } catch {} // The kernel has gone, which the page's banner says.
  });
  return () => {
    model.off("msg:custom", pass);
    stop();
  };
}

export default { render };
