import fs from "node:fs";
import { packagePath } from "orchestration-kit";
import type { PageData } from "./page-data.ts";

/** Nothing from the repo enters the markup: it travels as JSON, and the script sets it as text. */
export function toHtml(data: PageData): string {
  const built = (name: string) => fs.readFileSync(packagePath("dist", "graph", name), "utf8");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<title>Imports</title>
<style>${built("page.css")}${built("drawing.css")}</style>
<aside id="side">
  <header><h1></h1><p id="state"></p></header>
  <input id="search" type="search" placeholder="Search files and symbols  ( / )" aria-label="Search files and symbols" autocomplete="off" autocapitalize="off" spellcheck="false">
  <div id="panel" aria-live="polite"></div>
</aside>
<main>
  <nav>
    <button id="toggle" aria-controls="side" aria-expanded="true">Panel</button>
    <label><input id="all" type="checkbox" autocomplete="off"> Every arrow</label>
    <label><input id="tests" type="checkbox" autocomplete="off"> Imports by tests</label>
    <button id="fit">Fit</button>
    <button id="close">Close all</button>
  </nav>
  <svg id="graph" role="group" aria-label="Import graph"></svg>
  <footer><output id="left-out"></output><span class="imports">imports</span><span class="dependents">imported by</span><span class="cycle">in a cycle</span><span class="weak">type or lazy</span><span class="by-tests">by tests</span></footer>
</main>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${built("page.js").replace(/<(?=\/script|!--)/gi, "\\x3c")}</script>
</html>`;
}
