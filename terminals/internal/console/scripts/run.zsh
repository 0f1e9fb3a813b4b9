__action_status=$?
__action_begin() {
  local last=$__action_status line=@COMMAND@ hook
  unfunction __action_begin
  unset __action_status
  [[ -o histignorespace && $line == ' '* ]] || builtin print -rs -- "$line"
  # These hooks have only seen the typed line. In eval, an error in one ends nothing else.
  for hook in preexec ${preexec_functions[@]+"${preexec_functions[@]}"}; do
    builtin typeset -f -- "$hook" >/dev/null && eval '"$hook" "$line" "$line" "$line"' >/dev/tty
  done
  @START@
  return $last
}
@PREPARE@
# An always block also runs after Ctrl-C.
{ { { __action_begin && : } 2>/dev/null; eval -- @COMMAND@ } @REDIRECT@ } always { { @END@ $? } 2>/dev/null }
