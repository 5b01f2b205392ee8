import { shellQuote } from "../../../core/text.ts";
import { PATHS } from "./local.ts";
import { HOOK_FUNCTIONS, probeLine } from "./shell.ts";

export const HUSKY_SCRIPT_NAME = "orchestration.sh";

/**
 * The committed script that husky's hook files source on their first line. A last line would not do: a `cd`, `exec` or
 * `exit` above it would break it, and it would hide the exit code of the line before.
 *
 * @param project The folder of the package that installs husky, relative to the repo's root.
 */
export function huskyScript(project: string): string {
  return proofAgainstCrlf(`# Keeps the maps in .orchestration/ fresh. Does nothing where orchestration-kit is not installed.
# \`orch init\` rewrites this file, \`orch uninstall git\` removes it.
# Each line ends in a comment, which takes up the carriage return that a checkout on Windows may add.

if [ -n "\${ORCH_INSIDE_HOOK-}" ]; then
  unset ORCH_INSIDE_HOOK
  return 0
fi

${HOOK_FUNCTIONS}
# \`orch init\` notes per clone where Node is, and which hooks ran before husky took over.
orch_common_dir=.git
[ -d .git ] || orch_common_dir=$(git rev-parse --git-common-dir) || :
if [ -f "$orch_common_dir/${PATHS}" ]; then . "$orch_common_dir/${PATHS}"; fi

orch_name=\${0##*/}
orch_path=$PATH
orch_bin=${shellQuote(`${project}/node_modules/.bin`, { always: true })}
PATH=$orch_bin:$PATH
${probeLine}
PATH=$orch_path
orch_status=0
if [ -n "\${orch_earlier_hooks-}" ] && [ -x "$orch_earlier_hooks/$orch_name" ]; then
  case $orch_name in
    pre-push | post-rewrite) # Both hooks need the lines that git sends.
      orch_input=$(cat)
      { [ -z "$orch_input" ] || printf '%s\\n' "$orch_input"; } | "$orch_earlier_hooks/$orch_name" "$@" || orch_status=$?
      [ -z "$orch_input" ] || eval "$(printf 'exec <<INPUT\\n$orch_input\\nINPUT')"
      ;;
    *) "$orch_earlier_hooks/$orch_name" "$@" || orch_status=$? ;;
  esac
fi

if [ "$orch_name" = pre-commit ]; then
  [ $orch_status = 0 ] || exit $orch_status
  # The rest of the hook file runs first, since it may restage files.
  ORCH_INSIDE_HOOK=1 sh -e "$0" "$@" || exit
fi

PATH=$orch_bin:$PATH
orch_hook "$orch_name" "$@" || exit
PATH=$orch_path
if [ "$orch_name" = pre-commit ] || [ $orch_status != 0 ]; then exit $orch_status; fi
`);
}

/** To sh, a carriage return is part of the last word. The syntax error that follows would refuse every commit. */
function proofAgainstCrlf(script: string): string {
  const lines = script.trimEnd().split("\n");
  return lines.map((line) => (/(?:^| )# /.test(line) ? `${line}\n` : `${line}${line && " "}#\n`)).join("");
}
