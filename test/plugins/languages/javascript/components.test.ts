import { expect, test } from "vitest";
import { initialisedRepo } from "../../../support/repo.ts";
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
