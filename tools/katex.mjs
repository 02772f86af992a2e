// Parse every formula in Markdown files with KaTeX: node tools/katex.mjs FILE...
// Prints each that fails, and then the count. tools/check installs KaTeX into .venv.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const katex = createRequire(new URL("../.venv/", import.meta.url))("katex");
const notMaths = /^(`{3,})\n[^]*?^\1$|`[^`\n]+`/gm;
const formula = /\\.|\$\$\n((?:\\.|[^$\\\n])+)\n\$\$|\$(?!\s)((?:\\.|[^$\\\n])+)(?<!\s)\$(?!\d)/g;
const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
console.warn = () => {}; // of characters that KaTeX has no metrics for, and takes from the browser's fonts

let count = 0;
let failures = 0;
for (const path of process.argv.slice(2)) {
  for (const part of readFileSync(path, "utf8").replace(notMaths, "").split(/<\/t[dh]>/)) {
    for (const [, displayed, inline] of part.matchAll(formula)) {
      if (!displayed && !inline) continue;
      count++;
      const source = (displayed ?? inline).replace(/&(?:lt|gt|amp);/g, (entity) => entities[entity]);
      try {
        katex.renderToString(source, { displayMode: Boolean(displayed), strict: "ignore" });
      } catch (error) {
        failures++;
        console.log(`${path}: ${source}\n    ${error.message}`);
      }
    }
  }
}
console.log(`${count - failures} of ${count} formulas parse`);
process.exitCode = failures ? 1 : 0;
