// ASP.NET's routes: the attributes of controllers, and the calls of minimal APIs.
import type { CodeSymbol } from "orchestration-kit";
import { HTTP_METHODS, type RouterRef, type RouteTable, UNKNOWN_PREFIX } from "orchestration-kit/kits";
import { withoutArity } from "../facts.ts";
import type { Block, Outline, Region } from "./outline.ts";
import { readPrefix } from "./syntax.ts";

export const MAY_HAVE_ROUTES =
  /\bRoute(?:Prefix)?\(|\bHttp(?:Get|Post|Put|Patch|Delete|Head|Options)\b|\.Map[A-Z]|Controller\b/;
const CONTROLLER = /Controller|Endpoint/;
const BUILDER = /^(?:IEndpointRouteBuilder|RouteGroupBuilder|WebApplication)$/;
const STRING = /(\$?)@?"([^"\n]*)"/y;
/** Each call of a chain looks back along it, which would take quadratic time for a generated one. */
const MAX_CHAIN = 100;

export function readRoutes(outline: Outline, table: RouteTable): void {
  const reader = new RouteReader(outline, table);
  for (const region of outline.regions) reader.read(region);
}

function methodOf(name: string, lead: string): string | undefined {
  const method = name.startsWith(lead) ? name.slice(lead.length).toUpperCase() : "";
  return HTTP_METHODS.has(method) ? method : undefined;
}

class RouteReader {
  readonly #outline: Outline;
  readonly #table: RouteTable;
  readonly #areas = new Map<Block, string>();
  /** The variables of the member at hand that hold a group of routes. */
  readonly #groups = new Map<string, RouterRef | undefined>();

  constructor(outline: Outline, table: RouteTable) {
    this.#outline = outline;
    this.#table = table;
  }

  read({ from, to, block }: Region): void {
    const { tokens, symbols } = this.#outline;
    let nameAt = from;
    while (nameAt < to && !symbols.has(tokens.offset(nameAt))) nameAt = tokens.next(nameAt);
    const symbol = nameAt < to ? symbols.get(tokens.offset(nameAt)) : undefined;
    if (symbol && symbol === block.symbol) this.#controller(block, this.#attributes(from));
    else if (symbol?.kind === "method") this.#action(block, symbol, this.#attributes(from));
    this.#groups.clear();
    for (let at = from; at < to; at++) {
      const text = tokens.text(at);
      if (symbol && BUILDER.test(text) && tokens.text(at - 1) === "this") {
        // An extension method's routes go on whichever group it is called on.
        this.#table.routers.set(symbol.name, "");
        this.#groups.set(tokens.name(at + 1), { name: symbol.name });
      } else if (tokens.text(at + 1) === "=" && tokens.isName(at)) this.#assignment(at, to);
      else if (text.startsWith("Map") && tokens.text(at - 1) === "." && tokens.text(at + 1) === "(") this.#call(at);
    }
  }

  /** Each attribute's name, and its first argument unless that is a named one. */
  #attributes(from: number): [name: string, argument?: string][] {
    const { tokens } = this.#outline;
    const found: [string, string?][] = [];
    for (let open = from, end = readPrefix(tokens, from).attributesEnd; open < end; open = tokens.next(open)) {
      for (const item of tokens.items(open + 1, tokens.partner(open))) {
        // Not `nameEnd`, which stops at the parts of a dotted name once its uses have been read.
        let after = item + 1;
        while (tokens.text(after) === ".") after += 2;
        const hasArgument =
          tokens.text(after) === "(" && tokens.text(after + 1) !== ")" && tokens.text(after + 2) !== "=";
        const name = tokens.name(after - 1).replace(/Attribute$/, "");
        found.push([name, hasArgument ? this.#pathAt(after + 1) : undefined]);
      }
    }
    return found;
  }

  #pathAt(from: number): string {
    const { tokens, source } = this.#outline;
    const at = tokens.text(from + 1) === ":" ? from + 2 : from;
    if (tokens.text(at) === "nameof") return tokens.name(tokens.partner(at + 1) - 1);
    STRING.lastIndex = tokens.offset(at);
    const [, isInterpolated, text = UNKNOWN_PREFIX] = STRING.exec(source) ?? [];
    if (!isInterpolated) return tokens.text(at + 1) === "+" ? `${text}${UNKNOWN_PREFIX}` : text;
    return text.replace(/\{\{|\}\}|\{[^}]*\}/g, (part) =>
      part === "{{" || part === "}}" ? part.slice(1) : UNKNOWN_PREFIX,
    );
  }

  #controller(block: Block, attributes: [string, string?][]): void {
    const router = { name: block.symbol?.name ?? "" };
    const prefixes = attributes.filter(([name]) => name === "Route" || name === "RoutePrefix");
    const base = withoutArity(block.scope.type?.bases[0]?.split(".").at(-1) ?? "");
    if (block.symbol?.kind !== "class" || (prefixes.length === 0 && !CONTROLLER.test(router.name + base))) return;
    const area = attributes.find(([name]) => name === "Area")?.[1];
    if (area) this.#areas.set(block, area);
    // One part of a partial class has the attributes and the base, and speaks for the others.
    if (prefixes.length > 0 || base) this.#table.routers.set(router.name, "");
    for (const [, prefix = ""] of prefixes) this.#table.mount({ router, prefix: prefix.replace(/^~/, "") });
    if (prefixes.length === 0 && base) this.#table.mount({ router, on: { name: base, anywhere: true }, prefix: "" });
  }

  #action(
    block: Block,
    { name, parent = "", line, endLine = line }: CodeSymbol,
    attributes: [string, string?][],
  ): void {
    const templates = attributes.filter(([attribute]) => attribute === "Route").map(([, path = ""]) => path);
    const verbs = attributes.flatMap(([attribute, path]) => {
      const method = methodOf(attribute, "Http");
      return method ? { method, paths: path !== undefined ? [path] : templates.length > 0 ? templates : [""] } : [];
    });
    const area = this.#areas.get(block);
    const tokens = {
      controller: parent.replace(/Controller$/, ""),
      action: name.replace(/Async$/, ""),
      ...(area && { area }),
    };
    for (const { method, paths } of verbs.length > 0 ? verbs : [{ method: "ANY", paths: templates }]) {
      for (const path of paths) {
        const on = /^~?\//.test(path) ? undefined : { name: parent, anywhere: true };
        this.#table.add({
          on,
          method,
          path: path.replace(/^~/, ""),
          line,
          endLine,
          tokens,
          handler: name,
          needsPath: true,
        });
      }
    }
  }

  /** `group = app.MapGroup("/a").RequireAuthorization();` */
  #assignment(name: number, limit: number): void {
    const { tokens } = this.#outline;
    let end = name + 2;
    while (tokens.isName(end) || tokens.text(end) === "." || tokens.text(end) === "(") end = tokens.next(end);
    const group = end < limit && tokens.text(end) === ";" ? this.#groupEndingAt(end - 1) : undefined;
    if (group) this.#groups.set(tokens.name(name), group);
  }

  #call(at: number): void {
    const { tokens, lineOf } = this.#outline;
    const name = tokens.text(at);
    const close = tokens.partner(at + 1);
    const on = this.#groupEndingAt(at - 2);
    const method = name === "MapMethods" ? "ANY" : methodOf(name, "Map");
    if (name === "MapGroup") {
      this.#table.routers.set(`group ${at}`, "");
      this.#table.mount({ router: { name: `group ${at}` }, on, prefix: this.#pathAt(at + 2).replace(/\/$/, "") });
    } else if (method && close > at) {
      const items = tokens.items(at + 2, close);
      if (items.length < 2) return;
      const isPathLast = tokens.text(at + 2) !== '"' && tokens.text(close - 1) === '"';
      const [pathAt, handlerAt = at] = isPathLast ? [close - 1, at + 2] : [at + 2, items.at(-1)];
      const handlerEnd = tokens.nameEnd(handlerAt);
      const handler = /^[,)]$/.test(tokens.text(handlerEnd)) ? tokens.reference(handlerAt, handlerEnd) : undefined;
      const path = this.#pathAt(pathAt).replace(/^\/$/, "");
      this.#table.add({ on, method, path, line: lineOf(at), endLine: lineOf(close), handler });
    } else if (on) this.#table.mount({ router: { name, anywhere: true }, on, prefix: "" });
  }

  /** The group that an expression gives: that of the last `MapGroup` in its chain of calls, or else its variable's. */
  #groupEndingAt(last: number): RouterRef | undefined {
    const { tokens } = this.#outline;
    let at = last;
    for (let steps = 0; tokens.text(at) === ")" && steps < MAX_CHAIN; steps++) {
      const open = tokens.partner(at);
      const name = tokens.text(open - 1) === ">" ? open - 4 : open - 1;
      if (tokens.text(name) === "MapGroup") return { name: `group ${name}` };
      if (tokens.text(name - 1) !== ".") return undefined;
      at = name - 2;
    }
    return this.#groups.get(tokens.name(at));
  }
}
