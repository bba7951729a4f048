// Writes web/dist from the page's sources, the WebAssembly module in web/generated, and the example scripts.
// It also prepares the manual, which mdBook then adds.

import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeManual } from "./manual/render";

/** The text files in a folder, as pairs of a path under `prefix` and the text. */
function texts(folder: string, prefix: string): [string, string][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(`${folder}/${name}`).isFile() && !/\.(snap|png|gif|zip|gz)$/.test(name))
    .sort()
    .map((name) => [`${prefix}/${name.replaceAll("\\", "/")}`, readFileSync(`${folder}/${name}`, "utf8")]);
}

// The judge runs other programs, which a browser cannot.
const portable = texts("../examples", "examples").filter(([path]) => !path.startsWith("examples/judge/"));
const examples = Object.fromEntries([...texts("starters", "starters"), ...portable]);
writeFileSync("generated/examples.json", JSON.stringify(examples));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { page: "src/main.ts", worker: "src/worker/main.ts", style: "src/styles/main.css" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
for (const file of ["index.html", "icon.svg"]) copyFileSync(`src/${file}`, `dist/${file}`);
copyFileSync("generated/gardner_bg.wasm", "dist/gardner.wasm");
writeManual();
