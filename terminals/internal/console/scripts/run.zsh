__action_status=$?
__action_begin() {
  local last=$__action_status
  unfunction __action_begin
  unset __action_status
  return $last
}
print -rs -- @COMMAND@
@PREPARE@
# An always block also runs after Ctrl-C.
{ { @START@; __action_begin && :; eval -- @COMMAND@ } @REDIRECT@ } always { @END@ $? }
