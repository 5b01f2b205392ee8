// What the side panel says about a search.
import { addressOf } from "./address.ts";
import { element, paragraph, row, section, word } from "./lists.ts";
import { search } from "./search.ts";

export function results(query: string): Element[] {
  const { hits, guess } = search(query);
  if (hits.length === 0) {
    return [
      paragraph("No path or exported name on this page matches. ", word("orch find"), " searches the code itself."),
    ];
  }
  return [
    ...(guess ? [element("p", "guess", "Nothing matches all of that. These are guesses, from ", word(guess))] : []),
    ...section("Matches", "", hits, ({ node, symbol }) => row(node, symbol, addressOf(node, symbol))),
  ];
}
