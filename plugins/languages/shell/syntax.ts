// A shell script's functions and settings, the scripts that it sources or runs, and its uses of names.
import { packagePath } from "orchestration-kit";
import { treeSitter, UNKNOWN, type UsageTable } from "orchestration-kit/kits";

const RUNNERS = `"sh" "bash" "exec" "sudo" "env" "nohup" "time"`;

const query = `
  (function_definition name: (_) @name) @definition.function
  (program (variable_assignment name: (variable_name) @name) @definition.variable (#match? @name "^[A-Z][A-Z0-9_]+$"))
  (program (declaration_command (variable_assignment name: (variable_name) @name) @definition.variable))

  (command name: (_) @runner . argument: (_) @import (#any-of? @runner "source" "."))
  (command name: (_) @runner . argument: (_) @import.lazy (#any-of? @runner ${RUNNERS}))
  (command name: (_) @runner . argument: (word) @between . argument: (_) @import.lazy
    (#any-of? @runner ${RUNNERS}) (#match? @between "^(-[abd-z]+|bash|sh)$"))
  (command name: (_) @import.lazy (#match? @import.lazy "/"))
`;

/** A folder that only the running script knows becomes `$`, so `"$(dirname "$0")/lib/log.sh"` is `$/lib/log.sh`. */
function specifierOf(word: string): string {
  const bare = word.replace(/["']/g, "");
  const ending = /[\w./-]*$/.exec(bare.slice(-300))?.[0] ?? "";
  if (ending === bare) return bare.startsWith("-") ? "" : bare;
  return ending.includes("/") ? `$${ending.slice(ending.indexOf("/"))}` : "";
}

const usage: UsageTable = {
  rules: {
    function_definition(node, _, reader) {
      const name = node.one("name");
      // A function is global wherever it is declared.
      if (name) reader.builder.top.add({ name: reader.take(name), line: name.line, value: UNKNOWN });
      return undefined;
    },
    command(node, place, reader) {
      const name = node.one("name/:word");
      if (name) reader.name(name, place, { kind: "call" });
      const handler = name?.text === "trap" ? node.one("argument") : undefined;
      const called = handler && /^["']?([\w:-]+)/.exec(handler.text)?.[1];
      if (called) reader.builder.name(place.scope, called, { line: handler.line, kind: "call" });
      const sourced = /^(?:source|\.)$/.test(name?.text ?? "") ? node.one("argument") : undefined;
      if (sourced) reader.opens.push({ is: "module", specifier: specifierOf(sourced.text) });
      return undefined;
    },
    variable_assignment(node, _, reader) {
      const name = node.one(":variable_name");
      const holder = node.parent?.type === "declaration_command" ? node.parent.parent : node.parent;
      if (name && holder?.type === "program")
        reader.builder.top.add({ name: reader.take(name), line: name.line, value: UNKNOWN });
      return undefined;
    },
    variable_name: (node, place, reader) =>
      reader.name(node, place, { kind: node.field === "name" ? "write" : "read" }),
  },
};

export const syntax = treeSitter({
  grammar: packagePath("dist", "grammars", "tree-sitter-bash.wasm.gz"),
  query,
  usage,
  import: (entry) => ({ ...entry, specifier: specifierOf(entry.specifier) }),
  symbol: (symbol) => ({
    ...symbol,
    signature: symbol.kind === "function" ? `${symbol.name}()` : `${symbol.name}=…`,
  }),
});
