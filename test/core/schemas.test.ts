import { type } from "arktype";
import { definePlugin } from "orchestration-kit";
import * as v from "valibot";
import { expect, test } from "vitest";
import { z as z3 } from "zod/v3";
import { z } from "zod/v4";
import { Host } from "../../core/host.ts";

/** The options that a plugin receives. It is provided by another, which is the longest way for them to go. */
async function received(schema, given) {
  let seen;
  const inner = definePlugin({ name: "mine", options: schema, apply: (_, options) => (seen = options) });
  const outer = definePlugin({ name: "outer", provides: () => [inner(given)] });
  await Host.of([{ plugin: outer(), identity: "" }]);
  return seen;
}

const PLAIN = Object.entries({
  valibot: v.object({ depth: v.number() }),
  "valibot, piped": v.pipe(v.object({ depth: v.number() }), v.readonly()),
  "valibot, async": v.objectAsync({ depth: v.number() }),
  zod: z.object({ depth: z.number() }),
  "zod, async": z.object({ depth: z.number().refine(async () => true) }),
  "zod 3": z3.object({ depth: z3.number() }),
});
const OPEN = Object.entries({
  "valibot, with a rest": v.objectWithRest({ depth: v.number() }, v.number()),
  "valibot, loose": v.looseObject({ depth: v.number() }),
  "valibot, loose and async": v.looseObjectAsync({ depth: v.number() }),
  "valibot, a record": v.record(v.string(), v.number()),
  "zod, loose": z.looseObject({ depth: z.number() }),
  "zod, with a catchall": z.object({ depth: z.number() }).catchall(z.number()),
  "zod 3, passthrough": z3.object({ depth: z3.number() }).passthrough(),
  "zod 3, with a catchall": z3.object({ depth: z3.number() }).catchall(z3.number()),
  ArkType: type({ depth: "number" }),
});

test.each([...PLAIN, ...OPEN])("%s: a right value arrives, and a wrong one is named", async (_, schema) => {
  expect(await received(schema, { depth: 1 })).toEqual({ depth: 1 });
  await expect(received(schema, { depth: "deep" })).rejects.toThrow("mine.depth: ");
});

test.each(PLAIN)("%s: a mistyped key is refused", async (_, schema) => {
  await expect(received(schema, { depht: 1 })).rejects.toThrow('unknown key "depht" in the options of mine');
});

test.each(OPEN)("%s: a further key arrives", async (_, schema) => {
  expect(await received(schema, { depth: 1, more: 2 })).toEqual({ depth: 1, more: 2 });
});
