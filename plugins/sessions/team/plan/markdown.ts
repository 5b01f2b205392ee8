// As much of markdown as a plan needs: its headings, and which lines are prose.

export interface Line {
  text: string;
  /** Outside a code block, a comment and the front matter. */
  isProse: boolean;
}

export interface Section {
  title: string;
  level: number;
  /** From its heading to the end of its last subsection. */
  lines: Line[];
  sections: Section[];
}

/** The whole text, as a section of level 0. */
export function parseMarkdown(text: string): Section {
  const lines = linesOf(text);
  const root: Section = { title: "", level: 0, lines: [], sections: [] };
  let open = [root];
  for (const [at, line] of lines.entries()) {
    const heading = headingAt(lines, at);
    if (heading) {
      const section = { ...heading, lines: [], sections: [] };
      open = open.filter(({ level }) => level < heading.level);
      open.at(-1)?.sections.push(section);
      open.push(section);
    }
    for (const section of open) section.lines.push(line);
  }
  return root;
}

export const textOf = (lines: Line[]): string =>
  lines
    .map(({ text }) => text)
    .join("\n")
    .trim();

/** The items of the list with which these lines begin. */
export function listItems(lines: Line[]): string[] {
  const rows = textOf(lines).split("\n");
  const items = rows.map((row) => /^\s*(?:[*+-]|\d+[.)])\s+(?:\[[ x]\]\s+)?(.*)/.exec(row)?.[1]);
  return items.slice(0, [...items, undefined].indexOf(undefined)) as string[];
}

export const withoutLinks = (text: string): string => text.replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1");

function linesOf(text: string): Line[] {
  const rows = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  const hasFrontMatter = rows[0] === "---" && /^[\w-]+:/.test(rows[1] ?? "") && rows.includes("---", 1);
  /** What ends the block that is open. */
  let end: RegExp | undefined;
  return rows.map((row, at) => {
    const wasOpen = end !== undefined;
    const fence = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(row)?.[1];
    const isComment = /^\s*<!--/.test(row);
    if (end) end = end.test(row) ? undefined : end;
    else if (fence) end = new RegExp(`^\\s*${fence}+\\s*$`);
    else if (isComment && !row.includes("-->")) end = /-->/;
    else if (at === 0 && hasFrontMatter) end = /^---$/;
    return { text: row, isProse: !wasOpen && !end && !isComment };
  });
}

function headingAt(lines: Line[], at: number): Pick<Section, "title" | "level"> | undefined {
  const before = lines[at - 1];
  const line = lines[at];
  const after = lines[at + 1];
  if (!line?.isProse) return undefined;
  const [, marks, title] = /^ {0,3}(#{1,6})\s+(\S.*)/.exec(line.text) ?? [];
  if (marks && title) return { title: title.replace(/\s#+\s*$/, "").trim(), level: marks.length };

  // Dashes under a sentence or a list item, or in a text that has `##` headings, are meant as a rule.
  const underline = /^(?:={3,}|-{3,})\s*$/.exec(after?.text ?? "")?.[0];
  const isTitle = /^[\p{L}\p{N}].*[^.!?\s]\s*$/u.test(line.text) && !(before?.isProse && before.text.trim());
  if (!underline || !isTitle) return undefined;
  if (underline.startsWith("=")) return { title: line.text.trim(), level: 1 };
  return lines.some(({ text, isProse }) => isProse && text.startsWith("## "))
    ? undefined
    : { title: line.text.trim(), level: 2 };
}
