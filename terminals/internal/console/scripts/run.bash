{
  __action_status=$?
  __action_begin() {
    local status=$__action_status last hook
    unset -f __action_begin
    unset __action_status
    last=$(HISTTIMEFORMAT= builtin history 1)
    case $last in *@DIR@*) last=${last#"${last%%[0-9]*}"}; builtin history -d "${last%%[!0-9]*}" ;; esac
    builtin history -s -- @COMMAND@
    # These are the hooks of bash-preexec, which have only seen the typed line.
    for hook in ${preexec_functions[@]+"${preexec_functions[@]}"}; do "$hook" @COMMAND@ >/dev/tty; done
    @START@
    return "$status"
  }
  __action_end() {
    local status=$? rest=${PROMPT_COMMAND-}
    @END@ "$status"
    builtin printf -v PROMPT_COMMAND %s "${rest/\$\{__action_hook-\};/}" || :
    [ "${PROMPT_COMMAND[*]}" ] || unset PROMPT_COMMAND || :
    unset -f __action_end
    unset __action_hook
    return "$status"
  } 2>/dev/null
  # Ctrl-C abandons this file, and the next prompt then reports for it. The hook
  # is named by a variable, so it means nothing to a shell that inherits it.
  __action_hook=__action_end
  builtin printf -v PROMPT_COMMAND %s '${__action_hook-};'"${PROMPT_COMMAND-}" || :
  @PREPARE@
} 2>/dev/null
{ { __action_begin && :; } 2>/dev/null; eval -- @COMMAND@; } @REDIRECT@
{ __action_end; } 2>/dev/null
