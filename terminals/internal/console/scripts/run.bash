# This file is read twice. Without functrace, bash hides the shell's DEBUG trap from it, which it has to put back.
{
  case ${_r-} in
    @DIR@/r) builtin trap -p >|@DIR@/traps; builtin trap - DEBUG RETURN ;;
    *) __action_status=$? __action_options=$SHELLOPTS _r=@DIR@/r; builtin set -T; return 0 ;;
  esac
} 2>/dev/null
{
  unset _r
  __action_begin() {
    local status=$__action_status last hook
    unset -f __action_begin
    # In bash 3.2, `history -s` removes the typed line itself.
    last=$(HISTTIMEFORMAT= builtin history 1)
    case ${BASH_VERSINFO[0]}:$last in
      3:*) ;;
      *@DIR@*) last=${last#"${last%%[0-9]*}"}; builtin history -d "${last%%[!0-9]*}" ;;
    esac
    builtin history -s -- @COMMAND@
    # These are the hooks of bash-preexec, which have only seen the typed line.
    for hook in ${preexec_functions[@]+"${preexec_functions[@]}"}; do "$hook" @COMMAND@ >/dev/tty; done
    @START@
    return "$status"
  }
  # It reports the first exit code that it is given.
  __action_report() {
    [ -z "${__action_reported-}" ] || return 0
    __action_reported=1
    builtin set +eux
    builtin eval -- "${__action_on_exit-}" 2>&1
    # The hook of shell-init would see the interrupt that stands in for an exit.
    [ -z "${_action_tui_number-}" ] || _action_tui_code=$1
    @END@ "$1"
  }
  # The command's exit. Only an interrupt unwinds all of it and leaves the shell.
  __action_exit() {
    [ "$BASH_SUBSHELL" = "$__action_level" ] || builtin exit "$1"
    if [ "${BASH_VERSINFO[0]}" = 3 ]; then
      # There an interrupt can end the shell, but break still reaches out of functions.
      __action_code=$1
      builtin set +e
      builtin break 9999
    fi
    __action_report "$1"
    builtin trap - INT ERR
    builtin kill -INT $$
    while :; do :; done
  } 2>/dev/null
  __action_exec() {
    [ "$BASH_SUBSHELL" = "$__action_level" ] || builtin exec "$@"
    (builtin exec "$@") && :
    __action_exit $?
  }
  # It runs before a command, and sets up the functions that stand in for builtins. They get in the way of some
  # uses, such as a redirection with exec, and a word before them gets past them.
  __action_guard() {
    case ${FUNCNAME[1]-} in __action_*) return 0 ;; esac
    case ${BASH_COMMAND#\\} in
      exec | 'exec '[\<\>\&{]* | 'exec '[0-9][\<\>]* | 'exec '[0-9][0-9][\<\>]* | 'exec '[0-9][0-9][0-9][\<\>]*) unset -f exec ;;
      'command exec '[0-9\<\>\&{]* | 'builtin exec '[0-9\<\>\&{]*) ;;
      'builtin exit'* | 'builtin logout'* | 'builtin exec '*) function builtin { __action_plain "$@"; } ;;
      'command exit' | 'command exit '* | 'command logout' | 'command exec '*) function command { __action_plain "$@"; } ;;
      'trap '*' RETURN' | 'trap '*' DEBUG') unset -f trap; builtin set +T ;;
      'set -- '* | 'set '*' -- '*) ;;
      'set '[-+]*) [ "${BASH_VERSINFO[0]}" != 3 ] || function set { unset -f set; __action_set set "$@"; } ;;
      *) function exec { __action_exec "$@"; }; function trap { __action_trap "$@"; } ;;
    esac
  }
  __action_plain() {
    local status=$?
    unset -f builtin command
    [ "$1" = exec ] || __action_exit "${2-$status}"
    __action_exec "${@:2}"
  }
  __action_failed() {
    case $-$__action_strict in *e*) __action_exit "$1" ;; esac
  }
  # bash 3.2 can exit for `set -e` without running a trap, so there the option is only noted.
  __action_set() {
    [ -z "$__action_strict" ] || builtin set -e
    builtin "$@" 2>&3 || return
    case $- in *e*) __action_strict=e ;; *) __action_strict= ;; esac
    builtin set +e
  } 3>&2 2>/dev/null
  # The command's trap keeps EXIT for the command's end, and its ERR ends in the check for `set -e`.
  __action_trap() {
    local name
    [ "${1-}" != -- ] || shift
    case ${1--p} in -[lp]*) builtin trap "$@"; return ;; esac
    [ $# -gt 1 ] || builtin set -- - "$1"
    for name in "${@:2}"; do
      case $BASH_SUBSHELL:$name in
        "$__action_level":EXIT | "$__action_level":exit | "$__action_level":0) __action_on_exit=${1#-} ;;
        *:ERR | *:err) builtin trap -- '{ __action_status=$?; (builtin exit $__action_status) && :; } 2>/dev/null'$'\n'"${1#-}"$'\n''{ __action_failed $__action_status; } 2>/dev/null' ERR ;;
        *) __action_signals="${__action_signals-} $name"; builtin trap -- "$1" "$name" ;;
      esac
    done
  }
  __action_end() {
    local status=${__action_code-$?} rest=${PROMPT_COMMAND-} option
    builtin set +e
    builtin trap - ERR DEBUG
    # bash 3.2 gives 1 for a file that an interrupt has abandoned.
    [ "${BASH_VERSINFO[0]}:$status:${1-abandoned}" != 3:1:abandoned ] || status=130
    __action_report "$status"
    builtin printf -v PROMPT_COMMAND %s "${rest/\$\{__action_hook-\};/}" || :
    [ "${PROMPT_COMMAND[*]}" ] || unset PROMPT_COMMAND || :
    unset -f $__action_stand_ins exec trap set __action_{end,report,exit,exec,guard,plain,failed,set,trap}
    [ -z "${__action_signals-}" ] || builtin trap - $__action_signals
    rest=$__action_traps
    for option in allexport errtrace functrace noclobber noglob nounset onecmd pipefail verbose errexit xtrace; do
      case :$__action_options: in *:$option:*) builtin set -o $option ;; *) builtin set +o $option ;; esac
    done
    unset ${!__action_*}
    builtin eval -- "$rest"
    # A code other than 0 would end a shell that has `set -e` on.
    case $- in *e*) return 0 ;; esac
    return "$status"
  } 2>/dev/null
  __action_level=$BASH_SUBSHELL __action_stand_ins= __action_strict=
  [ "${BASH_VERSINFO[0]}" != 3 ] || __action_set :
  IFS= builtin read -rd '' __action_traps <@DIR@/traps
  builtin declare -F exit >/dev/null || { __action_stand_ins=exit; function exit { __action_exit "${1-$?}"; }; }
  builtin declare -F logout >/dev/null || { __action_stand_ins+=' logout'; function logout { __action_exit "${1-$?}"; }; }
  function trap { __action_trap "$@"; }
  function exec { __action_exec "$@"; }
  # Ctrl-C abandons this file, and the next prompt then reports for it. The hook
  # is named by a variable, so it means nothing to a shell that inherits it.
  __action_hook=__action_end
  builtin printf -v PROMPT_COMMAND %s '${__action_hook-};'"${PROMPT_COMMAND-}" || :
  # An unclosed bracket in eval can corrupt the memory of bash 5.2, so another bash parses the command first.
  __action_command=@COMMAND@ __action_parsed=0
  __action_error=$("$BASH" -O extglob -n -c -- "$__action_command" bash 2>&1) || __action_parsed=$?
  [ $__action_parsed != 2 ] || __action_command='builtin printf "%s\n" "${__action_error//bash: -c: /bash: }" >&2; (builtin exit 2)'
  @PREPARE@
  builtin set -E
} 2>/dev/null
# The rest is parsed as one, since an error in eval confuses bash about whatever it parses next.
{
  builtin trap '{ __action_failed $?; } 2>/dev/null' ERR
  builtin trap '{ case $BASH_COMMAND in *exit* | *exec* | *logout* | *trap\ * | set\ *) __action_guard "$_" ;; esac; } 2>/dev/null' DEBUG
  for __action_once in 1; do
    { __action_begin && :; } 2>/dev/null
    eval -- "$__action_command"
  done
} @REDIRECT@ 96>&1 97>&2 >&96 2>&97 96>&- 97>&-; { __action_end reached && :; } 2>/dev/null
