__action_status=$?
__action_begin() {
  local status=$__action_status last
  unset -f __action_begin
  unset __action_status
  last=$(HISTTIMEFORMAT= history 1)
  case $last in *@DIR@*) last=${last#"${last%%[0-9]*}"}; history -d "${last%%[!0-9]*}" ;; esac
  history -s -- @COMMAND@
  return "$status"
}
__action_end() {
  local status=$?
  @END@ "$status"
  PROMPT_COMMAND=${PROMPT_COMMAND-}
  PROMPT_COMMAND=${PROMPT_COMMAND/__action_end;/}
  [ "${PROMPT_COMMAND[*]}" ] || unset PROMPT_COMMAND
  unset -f __action_end
  return "$status"
}
# Ctrl-C abandons this file, and the next prompt then reports for it.
PROMPT_COMMAND="__action_end;${PROMPT_COMMAND-}"
@PREPARE@
{ @START@; __action_begin && :; eval -- @COMMAND@; } @REDIRECT@
__action_end
