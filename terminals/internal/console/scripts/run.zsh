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
  [[ $ZSH_SUBSHELL == $__action_level ]] || builtin exit $1
  builtin unsetopt localtraps localoptions errexit errreturn
  __action_code=$1
  builtin trap - INT
  builtin kill -INT $$
  while :; do :; done
}
__action_failed() {
  [[ -o errexit || -n $__action_strict ]] || return 0
  builtin unsetopt errexit
  # Outside eval, the command is over already.
  [[ $ZSH_EVAL_CONTEXT != *:eval:* ]] || __action_exit $__action_status
}
# With errexit really on, an unset variable would end the shell before any trap could run.
__action_set() {
  [[ -z $__action_strict ]] || builtin setopt errexit
  builtin "$@" 2>&3 || return
  [[ -o errexit ]] && __action_strict=1 || __action_strict=
  builtin unsetopt errexit
  # zsh takes xtrace back when a function returns.
  [[ ! -o xtrace ]] || builtin trap 'builtin setopt xtrace' EXIT
} 3>&2 2>/dev/null
# The command's trap keeps EXIT for the command's end, and its ERR ends in the check for `set -e`.
__action_trap() {
  local name
  [[ ${1-} != -- ]] || shift
  (($#)) || { builtin trap; return }
  (($# > 1)) || builtin set -- - "$1"
  for name in "${@:2}"; do
    case $ZSH_SUBSHELL:$name in
      ($__action_level:(EXIT|0)) __action_on_exit=${1#-} ;;
      (*:(ERR|ZERR)) builtin trap -- '__action_status=$?; (builtin exit $__action_status) && :'$'\n'"${1#-}"$'\n'__action_failed ZERR ;;
      (*) __action_signals+=($name); builtin trap -- "$1" $name ;;
    esac
  done
}
__action_end() {
  builtin unsetopt localtraps localoptions errexit errreturn xtrace
  builtin eval -- "$__action_on_exit"
  builtin exec >&$__action_stdout 2>&$__action_stderr
  builtin exec {__action_stdout}>&- {__action_stderr}>&-
  [[ -z ${__action_prefix-} ]] || builtin unalias set setopt unsetopt 2>/dev/null
  builtin trap - ZERR "${__action_signals[@]}"
  builtin eval -- "$__action_traps"
  builtin unfunction __action_end __action_failed __action_set __action_exit __action_trap "${__action_stand_ins[@]}" 2>/dev/null
}
__action_options=()
for __action_name in allexport clobber glob unset pipefail verbose errreturn errexit xtrace; do
  [[ -o $__action_name ]] && __action_options+=($__action_name) || __action_options+=(no$__action_name)
done
[[ -o errexit ]] && __action_strict=1 || __action_strict=
builtin unsetopt errexit errreturn
builtin trap >|@DIR@/traps
__action_traps=$(<@DIR@/traps) __action_level=$ZSH_SUBSHELL __action_code= __action_on_exit=
__action_signals=() __action_stand_ins=()
for __action_name in exit logout bye; do
  builtin typeset -f $__action_name >/dev/null || { __action_stand_ins+=($__action_name); function $__action_name { __action_exit ${1-$?} } }
done
# A trap for a function's or a subshell's own end must be set there, so other commands keep the builtin.
if @TRAPS@; then
  __action_stand_ins+=(trap)
  function trap { __action_trap "$@" }
fi
if @EXECS@; then
  __action_stand_ins+=(exec)
  function exec { (builtin exec "$@") && :; __action_exit $? }
fi
builtin exec {__action_stdout}>&1 {__action_stderr}>&2
@PREPARE@
# An always block also runs after Ctrl-C.
{
  {
    builtin trap '{ __action_status=$?; __action_failed } 2>/dev/null' ZERR
    # The aliases last only while the command is parsed, and do nothing in a function that it defines.
    if @SETS@; then
      __action_setter=__action_set __action_prefix='builtin unalias set setopt unsetopt; '
      builtin alias set='${__action_setter-} set' setopt='${__action_setter-} setopt' unsetopt='${__action_setter-} unsetopt'
    fi
    { __action_begin && : } 2>/dev/null
    eval -- "${__action_prefix-}"@RUN@
  } @REDIRECT@
} always {
  { __action_code=${__action_code:-$?}; builtin trap - ZERR; builtin unsetopt errexit errreturn xtrace } 2>/dev/null
  TRY_BLOCK_INTERRUPT=0
  __action_end
  { @END@ $__action_code } 2>/dev/null
}
# A code other than 0 would end a shell that has `set -e` on.
[[ " ${__action_options[*]} " != *' errexit '* ]] || __action_code=0
builtin eval "builtin unset -m '__action_*'; builtin setopt ${__action_options[*]}; return $__action_code"
