import type { CodeMap } from "../../api/map.ts";
import type { SectionedOutput } from "../../api/output.ts";
import { messageOf } from "../../errors.ts";
import type { Host } from "../../host.ts";
import { isOutputName } from "../registries.ts";

/** Bytes that the file on disk already has, counted back from its end, since its stamp may change in length. */
export interface KeptRange {
  fromEnd: number;
  length: number;
}

/** An output, as yet without its stamp. Bytes stay bytes unless someone asks for text. */
export interface Draft {
  /** Only a sectioned output has one. */
  header?: string;
  body: (string | Uint8Array | KeptRange)[];
}

/** By file name. */
export type Rendered = Map<string, Draft>;

/** For drafts that keep nothing from the disk. */
export function textOf({ body }: Draft): string {
  return body.map((piece) => (piece instanceof Uint8Array ? Buffer.from(piece).toString() : piece)).join("");
}

export const asText = (rendered: Rendered): Map<string, string> =>
  new Map([...rendered].map(([file, draft]) => [file, (draft.header ?? "") + textOf(draft)]));

const whole = (output: SectionedOutput, map: CodeMap): Draft["body"] => [
  Buffer.concat(map.files.map((file) => asBytes(output.section(file)))),
  output.footer?.(map) ?? "",
];

export const asBytes = (content: string | Uint8Array) =>
  content instanceof Uint8Array ? content : Buffer.from(content);

/**
 * An output that fails is left out, and so its file is removed rather than left stale.
 * @param bodyOf Renders a sectioned output, unless `render` taps need the whole of its text.
 */
export async function renderMap(
  host: Host,
  map: CodeMap,
  warn: (message: string) => void,
  bodyOf = whole,
): Promise<Rendered> {
  const isTapped = host.tappers("render").length > 0;
  let rendered: Rendered = new Map();
  for (const { item } of host.collect("outputs")) {
    try {
      if ("section" in item)
        rendered.set(item.file, { header: item.header, body: (isTapped ? whole : bodyOf)(item, map) });
      else if (!add(rendered, item.file, await item.render(map))) warn(notWritten(item.file));
    } catch (error) {
      warn(`${item.file}: plugin "${item.name}" failed: ${messageOf(error)}`);
    }
  }
  if (!isTapped) return rendered;
  const outputs = asText(rendered);
  for (const failure of await host.fire("render", { map, outputs })) warn(failure);
  rendered = new Map();
  for (const [file, content] of outputs) if (!add(rendered, file, content)) warn(notWritten(file));
  return rendered;
}

function add(rendered: Rendered, file: string, content: unknown): boolean {
  const isWritable = isOutputName(file) && (typeof content === "string" || content instanceof Uint8Array);
  if (isWritable) rendered.set(file, { body: [content] });
  return isWritable;
}

const notWritten = (file: string) =>
  `${file} was not written: an output needs a plain file name, and must return a string.`;
