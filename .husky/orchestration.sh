# Keeps the maps in .orchestration/ fresh. Does nothing where orchestration-kit is not installed.
# `orch init` rewrites this file, `orch uninstall git` removes it.
# Each line ends in a comment, which takes up the carriage return that a checkout on Windows may add.
#
if [ -n "${ORCH_INSIDE_HOOK-}" ]; then #
  unset ORCH_INSIDE_HOOK #
  return 0 #
fi #
#
orch_find_git_dir() { #
  orch_git_dir=${GIT_DIR:-.git} #
  if [ -f "$orch_git_dir" ]; then #
    IFS= read -r orch_git_dir <"$orch_git_dir" || : #
    orch_git_dir=${orch_git_dir#gitdir: } #
  fi #
} #
#
orch_is_needless() { #
  case $1 in #
    pre-commit) false ;; #
    post-commit | post-applypatch) # A rebase ends with post-rewrite.
      orch_find_git_dir #
      [ -d "$orch_git_dir/rebase-merge" ] || [ -f "$orch_git_dir/rebase-apply/rebasing" ] ;; #
    post-checkout) [ "${4-}" = 0 ] || [ "${2-old}" = "${3-new}" ] ;; # HEAD has not moved.
    post-merge) [ "${2-}" = 1 ] ;; # A squash makes no commit.
    post-rewrite) [ "${2-}" = amend ] ;; # post-commit has seen it.
  esac #
} #
#
orch_stamp() { # pre-commit leaves a script that spares post-commit a start of Node, if the commit is what it mapped.
  [ "$1" = post-commit ] || return 1 #
  orch_find_git_dir #
  [ -f "$orch_git_dir/orchestration/stamp.sh" ] && (. "$orch_git_dir/orchestration/stamp.sh") </dev/null #
} #
#
orch_answer_probe() { # `orch status` runs each hook this far, and no further.
  [ -n "${ORCH_PROBE-}" ] || return 0 #
  printf '%s ' ORCH_PROBE #
  if [ "$orch_event" = post-commit ]; then "$@" --version; fi #
  exit #
} #
#
orch_hook() { #
  if [ -z "${ORCH_PROBE-}" ] && { orch_is_needless "$@" || orch_stamp "$1"; }; then return 0; fi #
  orch_event=$1 #
  [ -x "${orch_node-}" ] || orch_node=node #
  if [ -f "${orch_script-}" ] && command -v "$orch_node" >/dev/null; then #
    orch_answer_probe "$orch_node" "$orch_script" #
    set -- "$orch_node" "$orch_script" hook git "$@" #
  elif command -v orch >/dev/null; then #
    orch_answer_probe orch #
    set -- orch hook git "$@" #
  else #
    if [ -n "${orch_script-}" ] && [ "$orch_event" = post-commit ]; then #
      echo "orch: Node or orchestration-kit has moved, so the maps are stale. Run 'orch init' again." >&2 #
    fi #
    return 0 #
  fi #
  # Only code 3 is a refusal. Any other failure is ours, and must not stop git.
  "$@" </dev/null || [ "$orch_event:$?" != pre-commit:3 ] #
} #
#
# `orch init` notes per clone where Node is, and which hooks ran before husky took over.
orch_common_dir=.git #
[ -d .git ] || orch_common_dir=$(git rev-parse --git-common-dir) || : #
if [ -f "$orch_common_dir/orchestration/hooks/paths.sh" ]; then . "$orch_common_dir/orchestration/hooks/paths.sh"; fi #
#
orch_name=${0##*/} #
orch_path=$PATH #
orch_bin='./node_modules/.bin' #
PATH=$orch_bin:$PATH #
if [ -n "${ORCH_PROBE-}" ]; then orch_hook "$orch_name"; exit; fi #
PATH=$orch_path #
orch_status=0 #
if [ -n "${orch_earlier_hooks-}" ] && [ -x "$orch_earlier_hooks/$orch_name" ]; then #
  case $orch_name in #
    pre-push | post-rewrite) # Both hooks need the lines that git sends.
      orch_input=$(cat) #
      { [ -z "$orch_input" ] || printf '%s\n' "$orch_input"; } | "$orch_earlier_hooks/$orch_name" "$@" || orch_status=$? #
      [ -z "$orch_input" ] || eval "$(printf 'exec <<INPUT\n$orch_input\nINPUT')" #
      ;; #
    *) "$orch_earlier_hooks/$orch_name" "$@" || orch_status=$? ;; #
  esac #
fi #
#
if [ "$orch_name" = pre-commit ]; then #
  [ $orch_status = 0 ] || exit $orch_status #
  # The rest of the hook file runs first, since it may restage files.
  ORCH_INSIDE_HOOK=1 sh -e "$0" "$@" || exit #
fi #
#
PATH=$orch_bin:$PATH #
orch_hook "$orch_name" "$@" || exit #
PATH=$orch_path #
if [ "$orch_name" = pre-commit ] || [ $orch_status != 0 ]; then exit $orch_status; fi #
