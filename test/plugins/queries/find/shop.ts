import { MemoryRepo } from "../../../../core/testing/memory.ts";
import * as engine from "../../../../engine/index.ts";
import { javascript } from "../../../../plugins/languages/javascript/index.ts";
import { search } from "../../../../plugins/queries/find/index.ts";

export const mapOf = async (files, language = javascript()) => (await MemoryRepo.of([language, search()])).map(files);

export const bestFunctions = (map, text, count) => engine.bestFunctions(map, engine.readPrompt(text), count);
export const bestHits = (map, text, files) => engine.leadsFor(map, engine.readPrompt(text), files);

export const SHOP = {
  "src/cart/basket.ts": `export class Basket {
  total(items: number[]): number {
    return items.reduce((sum, item) => sum + item, 0);
  }

  /** Takes off the voucher's discount, once per customer. */
  redeem(code: string): void {
    applyVoucher(code);
    applyVoucher(code.trim());
  }

  refresh(): void {}
}
`,
  "src/cart/voucher.ts": "const LIMIT = 3;\nexport function applyVoucher(code: string): boolean {\n  return true;\n}\n",
  "src/auth/session.ts": `export function refresh(token: string): string {
  // An expired password forces a new sign-in.
  return token + "hunter2";
}
export const SESSION_AGE = 60;
`,
  "src/mail/send.ts": "export function send(to: string) {\n  // retries the delivery\n}\n",
  "src/mail/client.gen.ts": "// @generated\nexport function sendRetriesDelivery() {}\nexport const Wire = 1;\n",
  "test/send.test.ts": 'test("retries the delivery", () => {\n  send("retries the delivery");\n});\n',
};
