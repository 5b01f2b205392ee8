// The names that code uses without declaring them, which a framework may then supply.

/** The module that such names are taken to come from. It is Nuxt's name for it. */
export const AUTO_IMPORTS = "#imports";
/** Followed by a tag's name, stands for a component that the file does not import. */
export const AUTO_COMPONENT = "#components/";
/** Under this name a component keeps its own, since its text is not code. */
export const FREE_NAMES = "javascript:free";
/** Under this name a file keeps the components that it registers for a whole app. */
export const REGISTRATIONS = "javascript:registers";

/** Regular expressions too, since a quote in one would otherwise start a string. */
const COMMENTS_AND_STRINGS =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`|(?<=[(,=:] ?)\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//g;
const DECLARING = [
  /\bimport\s[^;"(]*?\bfrom\b/g,
  /\b(?:const|let|var|function|class|interface|type|enum)\s+(?:[\w$]+|\{[^{}]*\}|\[[^[\]]*\])/g,
  /(?:\([^()]*\)|(?<![\w$])[\w$]+)\s*=>/g,
  /\bfunction\b[^()]{0,100}\([^()]*\)/g,
];
/** Not a member or a key. */
const USED = /(?<![\w$]|[^.]\.)(?!(?<=[{,(;]\s{0,40})[\w$]+\??:)[A-Za-z_$][\w$]*/g;

/** By the text alone, because this runs while linking, where parsing a whole project would slow each commit. */
export function freeNamesIn(source: string): string[] {
  const code = source.replace(COMMENTS_AND_STRINGS, (text) => {
    if (text.startsWith("`")) return text.match(/(?<=\$)\{[^}]*\}/g)?.join("") ?? '""';
    return text.startsWith("/") ? " " : '""';
  });
  const declarations = DECLARING.flatMap((pattern) => code.match(pattern) ?? []).join(" ");
  const declared = new Set(declarations.replace(/(?<=[(,]\s*\w+\??): *[A-Z]\w*/g, "").match(/[\w$]+/g));
  return [...new Set(code.match(USED))].filter((name) => !declared.has(name));
}
