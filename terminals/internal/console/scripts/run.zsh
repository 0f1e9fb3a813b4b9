__action_status=$?
__action_begin() {
  local last=$__action_status
  unfunction __action_begin
  unset __action_status
  return $last
}
print -rs -- @COMMAND@
printf %s @REDRAW@
# An always block also runs after Ctrl-C.
if @PIPED@; then
  { printf @START@; { __action_begin && :; eval -- @COMMAND@ } always { printf @END@ $? } } > >(@TEE@) 2>&1
  sh -c @SETTLE@ $?
else
  printf @START@; { __action_begin && :; eval -- @COMMAND@ } always { printf @END@ $? }
fi
