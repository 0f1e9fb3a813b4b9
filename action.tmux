#!/bin/sh
# The entry for TPM, the tmux plugin manager. It binds the keys of `action-tui tmux-keys`,
# with the action-tui on the PATH, or else one that it builds in this folder.
here=$(cd "$(dirname "$0")" && pwd)
program=$(command -v action-tui) || program=$here/bin/action-tui

if [ "$program" = "$here/bin/action-tui" ]; then
  # TPM updates the clone, so a program from another commit is built again.
  commit=$(git -C "$here" describe --tags --always --dirty 2>/dev/null)
  case $("$program" version 2>/dev/null) in
    "action-tui $commit"*) ;;
    *) make -s -C "$here" build >/dev/null 2>&1 ;;
  esac
fi
if [ ! -x "$program" ]; then
  tmux display-message "Action could not be built. It needs Go 1.26 and make: run 'make build' in its plugin folder to see why."
  exit 0
fi
exec "$program" tmux-keys
