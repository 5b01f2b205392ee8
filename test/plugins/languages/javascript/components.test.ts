import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../../../support/repo.ts";
import { edgesOf, manifest, mapOf, usesOf } from "../support.ts";

const money = { "money.ts": "export const money = (n: number) => n;\nexport interface Item { price: number }\n" };
const signatures = (map, path) => map.file(path).symbols.map(({ line, signature }) => `${line} ${signature}`);

test("Vue: props, tags and expressions are on their own lines, and loop variables hide names", async () => {
  const map = await mapOf({
    ...money,
    "cart-row.vue": `<script setup lang="ts">
const props = withDefaults(defineProps<{
  unitPrice: number;
  token?: string;
}>(), { token: "hunter2" });
console.log(props.unitPrice);
</script>
<template><p v-if="unitPrice > 1">{{ token }}</p></template>`,
    "Cart.vue": `<template>
  <!-- {{ money(1) }} -->
  <cart-row
    v-for="(item, at) in items"
    :unit-price="money(item.price)"
    @click="at++; money(2)"
  />
  <template v-for="money in [1]">{{ money }}</template>
  <p v-pre>{{ money }}</p>
</template>
<script setup lang="ts">
import CartRow from "./cart-row.vue";
import { type Item, money } from "./money";
const items: Item[] = [];
</script>
<style>a { content: "<script>" }</style>`,
  });
  expect(signatures(map, "cart-row.vue").slice(0, 1)).toEqual([
    "1 export default CartRow({ unitPrice: number; token?: string })",
  ]);
  expect(JSON.stringify(map.file("cart-row.vue").symbols)).not.toContain("hunter2");
  expect(map.file("Cart.vue").problems).toEqual([]);
  expect(await usesOf(map, "money.ts", "money")).toEqual(["Cart.vue:5", "Cart.vue:6"]);
  expect(await usesOf(map, "money.ts", "price", "Item")).toEqual(["Cart.vue:5"]);
  expect(await usesOf(map, "cart-row.vue", "CartRow")).toEqual(["Cart.vue:3"]);
  expect(await usesOf(map, "cart-row.vue", "unitPrice", "CartRow")).toEqual([
    "Cart.vue:5",
    "cart-row.vue:6",
    "cart-row.vue:8",
  ]);
});

test("Vue: options give members, and a broken expression costs only itself", async () => {
  const map = await mapOf({
    "Till.vue": `<template>
  <b :a="1 +">{{ total() }}</b>
</template>
<script>
export default {
  props: { pin: { type: String, default: "hunter2" } },
  methods: { total() { return 1; } },
};
</script>`,
  });
  expect(signatures(map, "Till.vue")).toEqual([
    "1 export default Till({ pin?: String })",
    "6 Till.pin?: String",
    "7 Till.total(…)",
  ]);
  expect(map.file("Till.vue").problems).toEqual([{ message: "this expression cannot be parsed", line: 2 }]);
  expect(await usesOf(map, "Till.vue", "total", "Till")).toEqual(["Till.vue:2"]);
});

test("Nuxt: components and composables need no import", async () => {
  const map = await mapOf({
    "package.json": manifest("nuxt"),
    "app/components/base/Button.vue": "<template><button /></template>",
    "app/components/global/BaseCard.vue": "<template><div /></template>",
    "app/composables/cart.ts": "export const useCart = () => 1;\nexport const total = 2;\n",
    "app/composables/deep/hidden.ts": "export const useHidden = () => 1;\n",
    "app/middleware/auth.ts": "// total\nexport default () => useCart().total + useHidden();\n",
    "app/utils/own.ts": "export function other(total) { return total; }\n",
    "app/pages/index.vue": "<template>\n<base-button />\n<LazyBaseCard>{{ useCart() }}</LazyBaseCard>\n</template>",
  });
  expect(edgesOf(map, "app/pages/index.vue")).toEqual([
    "app/components/base/Button.vue lazy *",
    "app/components/global/BaseCard.vue lazy *",
    "app/composables/cart.ts *",
  ]);
  expect(edgesOf(map, "app/middleware/auth.ts")).toEqual(["app/composables/cart.ts *"]);
  expect(edgesOf(map, "app/utils/own.ts")).toEqual([]);
  expect(await usesOf(map, "app/components/base/Button.vue", "Button")).toEqual(["app/pages/index.vue:2"]);
  expect(await usesOf(map, "app/composables/cart.ts", "useCart")).toEqual([
    "app/middleware/auth.ts:2",
    "app/pages/index.vue:3",
  ]);
});

test("Nuxt: a project and its layers share their names, and the project's win", async () => {
  const page = "<template><Card /><Row /><Logo />{{ useCart(), round() }}</template>";
  const map = await mapOf({
    "package.json": JSON.stringify({ workspaces: ["theme"], dependencies: { nuxt: "*", theme: "*" } }),
    "nuxt.config.ts": 'export default defineNuxtConfig({ extends: [["./base", {}], "theme"] });',
    "base/nuxt.config.ts": 'export default { extends: ".." };',
    "base/components/Card.vue": "",
    "base/components/Row.vue": "",
    "base/utils/round.ts": "export const round = () => 1;",
    "theme/package.json": '{ "name": "theme" }',
    "theme/nuxt.config.ts": "",
    "theme/components/Logo.vue": "",
    "layers/shop/nuxt.config.ts": "",
    "layers/shop/composables/cart.ts": "export const useCart = () => 1;",
    "layers/shop/pages/cart.vue": page,
    "components/Card.vue": "",
    "pages/index.vue": page,
    "docs/nuxt.config.ts": "",
    "docs/pages/index.vue": page,
  });
  const wanted = [
    "base/components/Row.vue lazy *",
    "base/utils/round.ts *",
    "components/Card.vue lazy *",
    "layers/shop/composables/cart.ts *",
    "theme/components/Logo.vue lazy *",
  ];
  expect(edgesOf(map, "pages/index.vue")).toEqual(wanted);
  expect(edgesOf(map, "layers/shop/pages/cart.vue")).toEqual(wanted);
  expect(edgesOf(map, "docs/pages/index.vue")).toEqual([]);
});

test("Nuxt: a page's layout, its middleware, and names after a regular expression", async () => {
  const map = await mapOf({
    "package.json": manifest("nuxt"),
    "components/Card.vue": "",
    "layouts/admin.vue": "",
    "middleware/auth.ts": "",
    "utils/round.ts": "export const round = () => 1;",
    "pages/index.vue": `<script setup>
definePageMeta({ layout: "admin", middleware: ["auth", "from-a-module"] });
const fence = /\`/g;
round(resolveComponent("Card"), \`\`);
</script>`,
  });
  expect(map.file("pages/index.vue").unresolved).toEqual([]);
  expect(edgesOf(map, "pages/index.vue")).toEqual([
    "components/Card.vue lazy *",
    "layouts/admin.vue lazy *",
    "middleware/auth.ts lazy *",
    "utils/round.ts *",
  ]);
});

const registering = {
  "src/main.js": `import Button from "./Button.vue";
createApp().component("AppButton", Button).component("big-chart", defineAsyncComponent(() => import("./Chart.vue")));
Vue.component("old-row", require("./Row.vue").default);`,
  "src/Button.vue": "",
  "src/Chart.vue": "",
  "src/Row.vue": "",
  "src/App.vue": "<template>\n<app-button /><BigChart /><old-row />\n</template>",
};

test("Vue: a registered component is known throughout its package", async () => {
  const map = await mapOf({ ...registering, "other/package.json": "{}", "other/App.vue": registering["src/App.vue"] });
  expect(edgesOf(map, "src/App.vue")).toEqual(["src/Button.vue lazy *", "src/Chart.vue lazy *", "src/Row.vue lazy *"]);
  expect(edgesOf(map, "other/App.vue")).toEqual([]);
  expect(await usesOf(map, "src/Button.vue", "Button")).toContain("src/App.vue:2");
});

test("Vue: a template's edges follow an edit of the file that registers", () => {
  const repo = repoWith(registering);
  const edgeCount = () =>
    JSON.parse(repo.sh("orch export")).files.find(({ path }) => path === "src/App.vue").imports.length;
  expect(edgeCount()).toBe(3);
  repo.sh("echo > src/main.js");
  expect(edgeCount()).toBe(0);
  repo.sh("git checkout -q src/main.js");
  expect(edgeCount()).toBe(3);
});

test.each([
  ["export default class A extends Vue { @Prop() size!: number; save() {} }", ["A.size: number", "A.save(…)"]],
  ['const A = defineComponent({ props: ["size"] });\nexport default A;', ["A.size?"]],
  ["interface P { size: 1 two three }\ndefineProps<P>();", []],
  ["const given = { size: Number };\ndefineProps(given);", ["A.size?: Number"]],
  ["interface B { size: 1 | 2 }\ninterface P extends B {}\ndefineProps<P>();", ["B.size: 1 | 2", "A.size: 1 | 2"]],
])("Vue's members: %s", async (script, signatures) => {
  const { symbols } = (await mapOf({ "A.vue": `<script lang="ts">\n${script}\n</script>` })).file("A.vue");
  expect(symbols.filter(({ parent }) => parent).map(({ signature }) => signature)).toEqual(signatures);
});

test("Svelte: both kinds of props, blocks and stores", async () => {
  const map = await mapOf({
    ...money,
    "Old.svelte": '<script>\n  export let label = "hunter2";\n</script>\n{label}',
    "Row.svelte": '<script lang="ts">\n  let { price }: { price: number } = $props();\n</script>\n{price}',
    "List.svelte": `<script>
  import Row from "./Row.svelte";
  import { money } from "./money";
</script>
{#each [1] as n, at (n)}
  <Row price={money(n)} on:click={() => n > at} />
{:else}
  <p class="a {$money ? "b" : "c"}">It's empty</p>
{/each}
{#await money(1) then value}{value}{/await}`,
  });
  expect(map.files.flatMap(({ problems }) => problems)).toEqual([]);
  expect(signatures(map, "Old.svelte")).toEqual(["1 export default Old({ label? })", "2 Old.label?"]);
  expect(await usesOf(map, "money.ts", "money")).toEqual(["List.svelte:6", "List.svelte:8", "List.svelte:10"]);
  expect(await usesOf(map, "Row.svelte", "price", "Row")).toEqual(["List.svelte:6", "Row.svelte:2", "Row.svelte:4"]);
});

test("Astro: frontmatter, markup within expressions, and client scripts", async () => {
  const map = await mapOf({
    ...money,
    "client.ts": "",
    "Card.astro": "---\ninterface Props { price: number }\nconst { price } = Astro.props;\n---\n<p>{price}</p>",
    "page.astro": `---
import Card from "./Card.astro";
import { money } from "./money";
if (!money) return Astro.redirect("/");
---
{/* a comment */}
{[1].map((n) => (
  <li>It's <Card price={money(n)} /><br></li>
))}
<script>import "./client";</script>`,
  });
  expect(map.files.flatMap(({ problems }) => problems)).toEqual([]);
  expect(edgesOf(map, "page.astro")).toEqual(["Card.astro", "client.ts", "money.ts"]);
  expect(await usesOf(map, "money.ts", "money")).toEqual(["page.astro:4", "page.astro:8"]);
  expect(await usesOf(map, "Card.astro", "price", "Card")).toContain("page.astro:8");
});

test.each(["vue", "svelte", "astro", "razor", "cshtml", "ipynb"])(
  "no cut-off .%s file makes a plugin throw",
  async (kind) => {
    const source = `---\nlet a\n---\n@page "/"\n<template><A v-for="b in c" d={e} @f="g(">{{ h }}{#if i}{j(<K/>)}@if (l) { <m>@n</m> }</A></template><script>let o</script>@code { int P; }`;
    const files = Object.fromEntries([...source].map((_, at) => [`f${at}.${kind}`, source.slice(0, at)]));
    const map = await mapOf(files);
    expect(map.files.length + map.skipped.length).toBe(source.length);
  },
);

test("refs finds a component whose name is not in its text", () => {
  const repo = initialisedRepo({
    "parts/cart-row.vue": "<template><p /></template>",
    "App.vue": '<script setup>\nimport Row from "./parts/cart-row.vue";\n</script>\n<template><Row /></template>',
  });
  expect(repo.try("orch refs CartRow").stdout).toContain("App.vue:4");
});

test("an import finds a component with or without its extension", async () => {
  const main = 'import "./A"; import "./B.svelte"; import "./c.svelte";';
  const map = await mapOf({ "main.js": main, "A.vue": "", "B.svelte": "", "B.svelte.ts": "", "c.svelte.ts": "" });
  expect(edgesOf(map, "main.js")).toEqual(["A.vue", "B.svelte", "c.svelte.ts"]);
});
