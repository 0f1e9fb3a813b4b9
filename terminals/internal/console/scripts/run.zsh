__action_status=$?
__action_begin() {
  local last=$__action_status line=@COMMAND@ hook
  unfunction __action_begin
  [[ -o histignorespace && $line == ' '* ]] || builtin print -rs -- "$line"
  # These hooks have only seen the typed line. In eval, an error in one ends nothing else.
  for hook in preexec ${preexec_functions[@]+"${preexec_functions[@]}"}; do
    builtin typeset -f -- "$hook" >/dev/null && eval '"$hook" "$line" "$line" "$line"' >/dev/tty
  done
  @START@
  return $last
}
# The command's exit. Only an interrupt unwinds all of it and leaves the shell.
__action_exit() {
  unfunction builtin 2>/dev/null || :
  [[ $ZSH_SUBSHELL == $__action_level ]] || builtin exit $1
  builtin unsetopt localtraps localoptions errexit errreturn
  __action_code=$1
  builtin trap - INT DEBUG
  builtin kill -INT $$
  while :; do :; done
}
__action_failed() {
  builtin unsetopt localtraps
  __action_guarded=
  builtin trap - DEBUG
  [[ -o errexit || -n $__action_strict ]] || return 0
  builtin unsetopt errexit
  # Outside eval, the command is over already.
  [[ $ZSH_EVAL_CONTEXT != *:eval:* ]] || __action_exit $__action_status
}
# After ZERR, a DEBUG trap makes zsh 5.9 take the next command for its last, and run the trap on EXIT. So ZERR is
# trapped only while a failure ends the command, and any other trap on it turns the guard off.
__action_guarded=1
__action_on_failure='{ __action_status=$?; __action_failed } 2>/dev/null'
__action_exec() {
  [[ $ZSH_SUBSHELL == $__action_level ]] || builtin exec "$@"
  (builtin exec "$@") && :
  __action_exit $?
}
# With errexit really on, an unset variable would end the shell before any trap could run, so the option is only noted.
# The builtin runs from a trap on its stand-in's return, and so among the caller's own options and parameters.
__action_set='{
  [[ ! -o localoptions ]] || builtin local __action_strict=$__action_strict
  [[ -z $__action_strict ]] || builtin setopt errexit
  builtin "${__action_setting[@]}"
  [[ -o errexit ]] && __action_strict=1 || __action_strict=
  builtin unsetopt errexit
  [[ -z $__action_guarded ]] || builtin trap -- "${${__action_strict:+$__action_on_failure}:--}" ZERR
} &>/dev/null'
# It runs before a command, and sets up the functions that stand in for builtins. They get in the way of some
# uses, such as a redirection with exec, and `builtin` gets past them.
__action_guard() {
  [[ ${funcstack[2]-} != __action_* && $ZSH_EVAL_CONTEXT != *trap*trap* ]] || return 0
  \emulate -L zsh -o extendedglob
  unsetopt localtraps
  local line=" $1 " name redirection='[[:space:];]exec ([0-9]#|&|{[^}]##})[<>]'
  # Under xtrace, the guard itself would be traced.
  case $line in
    (*TRAPZERR*|*set\ -[a-z]#x*|*xtrace*) __action_unguard ;;
    (*trap\ *ERR*) function trap { __action_trap "$@" } ;;
    (*(emulate\ |options\[)*(#i)err(_|)exit*) __action_unguard ;;
  esac
  case ${line//$~redirection} in
    (*[[:space:]\;\\]exec\ *) function exec { __action_exec "$@" } ;;
    (*) [[ $line != *$~redirection* ]] || unfunction exec ;;
  esac
  case $line in
    (*[[:space:]\\]builtin\ (exit|logout|bye|exec\ [^0-9\<\>\&\{])*) function builtin { __action_plain "$@" } ;;
    (*builtin*) unfunction builtin ;;
  esac
  for name in set setopt unsetopt; do
    if [[ $line == *[[:space:]\;]$name\ ([-+][a-z]#e*|*(#i)err(_|)exit*) ]]; then
      __action_defer $name
    elif [[ -n $__action_guarded ]]; then
      unfunction $name
    fi
  done
  return 0
}
__action_defer() {
  function $1 {
    [[ $ZSH_EVAL_CONTEXT != *trap* ]] || { builtin $0 "$@"; return }
    (builtin $0 "$@") || return
    __action_setting=($0 "$@")
    builtin trap "$__action_set" EXIT
  }
}
__action_unguard() {
  __action_guarded=
  builtin trap - DEBUG
  builtin trap "$__action_on_failure" ZERR
  __action_defer set
}
__action_plain() {
  local code=$?
  unfunction builtin
  case $1 in
    (exec) __action_exec "${@:2}" ;;
    (exit|logout|bye) __action_exit ${2-$code} ;;
  esac
  builtin "$@"
  code=$?
  function builtin { __action_plain "$@" }
  return $code
}
# The command's trap keeps EXIT for the command's end, and its ERR ends in the check for `set -e`.
__action_trap() {
  local name
  [[ ${1-} != -- ]] || shift
  (($#)) || { builtin trap; return }
  (($# > 1)) || builtin set -- - "$1"
  for name in "${@:2}"; do
    case $ZSH_SUBSHELL:$name in
      ($__action_level:(EXIT|0)) __action_on_exit=${1#-} ;;
      (*:(ERR|ZERR)) __action_unguard; builtin trap -- '__action_status=$?; (builtin exit $__action_status) && :'$'\n'"${1#-}"$'\n'__action_failed ZERR ;;
      (*) __action_signals+=($name); builtin trap -- "$1" $name ;;
    esac
  done
}
__action_end() {
  builtin unsetopt localtraps localoptions errexit errreturn xtrace
  builtin eval -- "$__action_on_exit"
  builtin exec >&$__action_stdout 2>&$__action_stderr
  builtin exec {__action_stdout}>&- {__action_stderr}>&-
  builtin trap - ZERR "${__action_signals[@]}"
  builtin unfunction __action_{end,failed,exit,exec,guard,unguard,defer,plain,trap} exec trap set setopt unsetopt "${__action_stand_ins[@]}" 2>/dev/null
}
__action_options=()
for __action_name in allexport clobber glob unset pipefail verbose errreturn errexit xtrace; do
  [[ -o $__action_name ]] && __action_options+=($__action_name) || __action_options+=(no$__action_name)
done
[[ -o errexit ]] && __action_strict=1 || __action_strict=
builtin unsetopt errexit errreturn
builtin trap >|@DIR@/traps
__action_traps=$(<@DIR@/traps) __action_level=$ZSH_SUBSHELL __action_code= __action_on_exit= __action_depth=0
__action_signals=() __action_stand_ins=()
for __action_name in exit logout bye; do
  builtin typeset -f $__action_name >/dev/null || { __action_stand_ins+=($__action_name); function $__action_name { __action_exit ${1-$?} } }
done
# A trap for a function's or a subshell's own end must be set there, so other commands keep the builtin.
if @TRAPS@; then
  function trap { __action_trap "$@" }
fi
builtin exec {__action_stdout}>&1 {__action_stderr}>&2
@PREPARE@
# An always block also runs after Ctrl-C.
{
  {
    [[ -z $__action_strict ]] || builtin trap "$__action_on_failure" ZERR
    __action_guard @COMMAND@ 2>/dev/null || :
    if [[ $__action_traps == *ERR* ]]; then
      __action_unguard
    elif [[ -n $__action_guarded ]]; then
      # A sourced file that an error has ended returns 126, and raises no ZERR.
      # Anything but a test or an assignment resets pipestatus.
      builtin trap '
        [[ $? != 126 || -z $__action_strict ]] || (($#funcstack >= __action_depth)) || __action_exit 1
        __action_depth=$#funcstack
        [[ $ZSH_DEBUG_CMD == *pipestatus* || $ZSH_DEBUG_CMD != *(exec|builtin|set|ERR|rr*xit)* ]] ||
          __action_guard "$ZSH_DEBUG_CMD" 2>/dev/null' DEBUG
    fi
    { __action_begin && : } 2>/dev/null
    eval -- @COMMAND@
  } @REDIRECT@
} always {
  { __action_code=${__action_code:-$?}; unfunction builtin || :; builtin trap - DEBUG ZERR; builtin unsetopt errexit errreturn xtrace } 2>/dev/null
  TRY_BLOCK_INTERRUPT=0
  __action_end
  # In a function, a trap on EXIT would run at its return.
  builtin eval -- "$__action_traps"
  # The hook of shell-init would see the code of this file.
  [[ -z ${_action_tui_began-} ]] || _action_tui_code=$__action_code
  { @END@ $__action_code } 2>/dev/null
}
# A code other than 0 would end a shell that has `set -e` on.
[[ " ${__action_options[*]} " != *' errexit '* ]] || __action_code=0
builtin eval "builtin unset -m '__action_*'; builtin setopt ${__action_options[*]}; return $__action_code"
