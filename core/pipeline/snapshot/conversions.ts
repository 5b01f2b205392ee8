// Files that git converts between the repo and the working tree. What is mapped is the text that the user sees.
import path from "node:path";
import type { Skip } from "../../api/language.ts";
import { attempt, readPlainFile } from "../../files.ts";
import { tryGit } from "../../git/pipe.ts";
import { digest } from "../../hash.ts";
import { readDisk } from "./disk.ts";

const ENCODING = "working-tree-encoding";
/** Git LFS needs nothing here: its pointers are known by their text, and its smudge filter would download. */
const CONVERTS = /\bfilter=(?!lfs\b)|\bworking-tree-encoding=/;
const ENCRYPTS = /crypt|sops|secret|vault|agebox|^(?:git-?)?age$|gpg|cipher/i;
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

export interface Content {
  file: string;
  /** Absent if the bytes are from the working tree, and not a blob's. */
  blob?: string;
  bytes: Buffer;
}

/**
 * Changes when a blob may come to mean other text. "" in the usual repo, whose attributes convert nothing, and which so
 * starts no process for this.
 */
export function conversionKey(root: string, gitDir: string, paths: readonly string[]): string {
  const inTree = paths.filter((file) => file.endsWith(".gitattributes")).map((file) => path.join(root, file));
  const texts = [path.join(gitDir, "info", "attributes"), ...inTree].map((file) => readPlainFile(file) ?? "");
  if (!texts.some((text) => CONVERTS.test(text))) return "";
  return digest(...texts, tryGit(root, ["config", "--get-regexp", "^filter\\."]).stdout);
}

/** The text to map, for those of the files that git converts. */
export function convert(root: string, contents: Content[]): Map<string, Buffer | Skip> {
  const input = contents.map(({ file }) => `${file}\0`).join("");
  const fields = tryGit(root, ["check-attr", "-z", "--stdin", "filter", ENCODING], { input })
    .stdout.toString()
    .split("\0");
  const valueAt = (at: number) => (/^(?:unspecified|unset|set|lfs|)$/.test(fields[at] ?? "") ? undefined : fields[at]);
  const converted = new Map<string, Buffer | Skip>();
  contents.forEach((content, at) => {
    // Each file has two answers of three fields: its path, the attribute and the value.
    const filter = valueAt(6 * at + 2);
    const encoding = valueAt(6 * at + 5);
    const result = filter ? unfiltered(root, content, filter) : content.bytes;
    if (filter && !encoding) converted.set(content.file, result);
    if (!encoding) return;
    const isUtf8 = content.blob !== undefined && !filter;
    converted.set(content.file, Buffer.isBuffer(result) ? marked(result, isUtf8 ? "utf-8" : encoding) : result);
  });
  return converted;
}

function unfiltered(root: string, { file, blob, bytes }: Content, filter: string): Buffer | Skip {
  if (ENCRYPTS.test(filter) || (blob && bytes.subarray(0, 100).includes(0)))
    return { skip: `git's filter "${filter}" keeps it encrypted, and the maps would give its names away` };
  if (!blob) return bytes;
  // A filter that only cleans cannot give back the lines that it dropped, but the working tree may still have them.
  const isCheckedOut = tryGit(root, ["hash-object", "--", file]).stdout.toString().trim() === blob;
  if (isCheckedOut) return readDisk(path.join(root, file));
  const { status, stdout, stderr } = tryGit(root, ["cat-file", "--filters", `--path=${file}`, blob]);
  // Unless the filter is marked as required, git reports its failure and still succeeds, with the blob as it is.
  return status === 0 && !/^error: /m.test(stderr.toString())
    ? stdout
    : { skip: `git's filter "${filter}" failed on it` };
}

/** As UTF-8 with a byte order mark, which outranks any encoding that the text itself declares. */
function marked(bytes: Buffer, encoding: string): Buffer | Skip {
  // Decoding tells these from the bytes, which their names do not always do.
  if (/^utf-?16/i.test(encoding)) return bytes;
  const text = attempt(() => new TextDecoder(encoding).decode(bytes));
  if (text === undefined) return { skip: `its ${ENCODING}, ${encoding}, can be read only once the file is staged` };
  return Buffer.concat([BYTE_ORDER_MARK, Buffer.from(text)]);
}
