// node bundle.mjs WHEELS VOILA WIDGETS OUT: bundles the site's scripts and styles. It runs in a copy of this folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [wheels, voila, widgets, outdir] = process.argv.slice(2);
const { info } = JSON.parse(readFileSync("../node_modules/pyodide/pyodide-lock.json"));

// The Python wheels of anywidget and ipycanvas hold their scripts, as AMD modules. npm's ipycanvas is older.
const fromPython = {
  name: "from-python",
  setup(bundler) {
    bundler.onResolve({ filter: /^voila:/ }, ({ path }) => ({ path: join(voila, path.slice(6)) }));
    bundler.onResolve({ filter: /^stream\/web$/ }, ({ path }) => ({ path, namespace: "unused" })); // For old Node.
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
    bundler.onResolve({ filter: /^amd:/ }, ({ path }) => ({ path: path.slice(4), namespace: "amd" }));
    bundler.onLoad({ filter: /./, namespace: "amd" }, ({ path }) => ({
      resolveDir: ".",
      contents: `import * as base from "@jupyter-widgets/base";
        let made;
        const define = (_, make) => (made = make(base));
        ${readFileSync(join(wheels, "share/jupyter/nbextensions", path, "index.js"))}
        ;export default made;
        export const bindings = ${path === "anywidget" ? "BINDINGS" : "null"};`,
    }));
  },
};

// A widget's scripts are written to be joined, as in "widgets:lesson/one+lesson/two". This exports all their functions.
const fromWidgets = {
  name: "from-widgets",
  setup(bundler) {
    bundler.onResolve({ filter: /^widgets:/ }, ({ path }) => ({ path: path.slice(8), namespace: "widgets" }));
    bundler.onLoad({ filter: /./, namespace: "widgets" }, ({ path }) => {
      const scripts = path.split("+").map((name) => readFileSync(join(widgets, `${name}.js`)));
      return { contents: scripts.join("\n").replace(/^function /gm, "export function ") };
    });
  },
};

await build({
  entryPoints: ["page.js", "worker.js", "unpacker.js", "manager.js", "site.css"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome117", "firefox121", "safari16.4"],
  external: ["node:*", "ws"],
  define: { PYODIDE_INFO: JSON.stringify(info) },
  plugins: [fromPython, fromWidgets],
  logLevel: "error",
});
