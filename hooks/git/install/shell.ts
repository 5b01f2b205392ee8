import { installedNode } from "../../../core/installed-node.ts";
import { STAMP_SCRIPT } from "../../../core/pipeline/write/run-record.ts";
import { shellPath, shellQuote } from "../../../core/text.ts";
import { installedPath } from "../../installed-path.ts";

export const HOOKS = [
  "pre-commit",
  "post-commit",
  "post-merge",
  "post-checkout",
  "post-rewrite",
  "post-applypatch",
] as const;

/** With this variable set, a hook says that it got as far as orch, and runs nothing else. */
export const PROBE = "ORCH_PROBE";
/** Goes ahead of anything of the user's that our scripts would run. */
export const probeLine = `if [ -n "\${${PROBE}-}" ]; then orch_hook "$orch_name"; exit; fi`;

/** Where Node and the CLI are on this machine. Editors and git GUIs often run hooks with neither on PATH. */
export function machinePaths(): string {
  return `orch_node=${shellQuote(shellPath(installedNode()), { always: true })}
orch_script=${shellQuote(shellPath(installedPath("dist", "bin", "orch.cjs")), { always: true })}
`;
}

/**
 * Defines `orch_hook NAME ARGUMENTS…`, which fails only when a commit check refuses. It needs nothing on PATH, and is
 * safe under `set -eu`.
 */
export const HOOK_FUNCTIONS = `orch_find_git_dir() {
  orch_git_dir=\${GIT_DIR:-.git}
  if [ -f "$orch_git_dir" ]; then
    IFS= read -r orch_git_dir <"$orch_git_dir" || :
    orch_git_dir=\${orch_git_dir#gitdir: }
  fi
}

orch_is_needless() {
  case $1 in
    pre-commit) false ;;
    post-commit | post-applypatch) # A rebase ends with post-rewrite.
      orch_find_git_dir
      [ -d "$orch_git_dir/rebase-merge" ] || [ -f "$orch_git_dir/rebase-apply/rebasing" ] ;;
    post-checkout) [ "\${4-}" = 0 ] || [ "\${2-old}" = "\${3-new}" ] ;; # HEAD has not moved.
    post-merge) [ "\${2-}" = 1 ] ;; # A squash makes no commit.
    post-rewrite) [ "\${2-}" = amend ] ;; # post-commit has seen it.
  esac
}

orch_stamp() { # pre-commit leaves a script that spares post-commit a start of Node, if the commit is what it mapped.
  [ "$1" = post-commit ] || return 1
  orch_find_git_dir
  [ -f "$orch_git_dir/orchestration/${STAMP_SCRIPT}" ] && (. "$orch_git_dir/orchestration/${STAMP_SCRIPT}") </dev/null
}

orch_answer_probe() { # \`orch status\` runs each hook this far, and no further.
  [ -n "\${${PROBE}-}" ] || return 0
  printf '%s ' ${PROBE}
  if [ "$orch_event" = post-commit ]; then "$@" --version; fi
  exit
}

orch_hook() {
  if [ -z "\${${PROBE}-}" ] && { orch_is_needless "$@" || orch_stamp "$1"; }; then return 0; fi
  orch_event=$1
  [ -x "\${orch_node-}" ] || orch_node=node
  if [ -f "\${orch_script-}" ] && command -v "$orch_node" >/dev/null; then
    orch_answer_probe "$orch_node" "$orch_script"
    set -- "$orch_node" "$orch_script" hook git "$@"
  elif command -v orch >/dev/null; then
    orch_answer_probe orch
    set -- orch hook git "$@"
  else
    if [ -n "\${orch_script-}" ] && [ "$orch_event" = post-commit ]; then
      echo "orch: Node or orchestration-kit has moved, so the maps are stale. Run 'orch init' again." >&2
    fi
    return 0
  fi
  # Only code 3 is a refusal. Any other failure is ours, and must not stop git.
  "$@" </dev/null || [ "$orch_event:$?" != pre-commit:3 ]
}
`;
