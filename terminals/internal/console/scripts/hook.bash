# Tells Action how each command ended. It starts no process at a prompt, and stores no command line.
if [[ $- == *i* ]]; then
  [[ -d @FOLDER@ ]] || command mkdir -m 700 @FOLDER@ 2>/dev/null
  export ACTION_TUI_HOOK=@NONCE@.$$.$RANDOM

  _action_tui_write() {
    [[ -O @FOLDER@ && ! -L @FOLDER@ ]] || return 0
    builtin printf '%s\n' "${ACTION_TUI_HOOK-} $1" >|@FOLDER@/shell-$$ || :
  } 2>/dev/null

  # The command number does not move for an empty line or for ctrl+c. Only a prompt string can read it.
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then
    _action_tui_count() {
      local escape='\#'
      number=${escape@P}
    }
    # A start that no prompt has cleared means that the hook has been removed, and its last result is out of date.
    _action_tui_start='${_action_tui_began:+$(_action_tui_write running)}${_action_tui_none[_action_tui_began=SECONDS*1000000]-}'
    [[ -z ${EPOCHREALTIME-} ]] || _action_tui_start=${_action_tui_start/SECONDS\*1000000/'${EPOCHREALTIME/[!0-9]/}'}
    if builtin shopt -q promptvars && [[ ${PS0-} != *_action_tui_* ]]; then
      PS0=${PS0-}$_action_tui_start
    fi
    unset _action_tui_start
  else
    _action_tui_count() {
      local PS4='${_action_tui_none[number=\#]-}' options=$-
      builtin set -x
      builtin set +x
      [[ $options != *x* ]] || builtin set -x
    } 2>/dev/null
  fi

  _action_tui_prompt() {
    local status=$? now=${EPOCHREALTIME-${SECONDS}000000} number=0 took=0 code
    code=${_action_tui_code:-$status}
    # A tool that is loaded later can get in front of the hook, and reset $?.
    if [[ -z ${_action_tui_code-} && ${FUNCNAME[1]-} == starship_precmd ]]; then
      code=${STARSHIP_CMD_STATUS-}
    elif [[ -z ${_action_tui_code-} && $code == 0 && ${PROMPT_COMMAND-} != "${_action_tui_head-}"* ]]; then
      code=
    fi
    _action_tui_count
    [[ ${_action_tui_began:--1} -lt 0 ]] || took=$((10#${now/[!0-9]/} - _action_tui_began))
    if [[ $number == "${_action_tui_number-$number}" ]]; then
      _action_tui_write none
    elif [[ -z $code ]]; then
      _action_tui_write unknown
    else
      _action_tui_write "ended $code $took"
    fi
    _action_tui_number=$number _action_tui_began= _action_tui_code=
    return "$status"
  }

  # Before 4.4, only a DEBUG trap sees a command start. The trap is used if it is free, and while nothing runs after this.
  _action_tui_arm='[[ $PROMPT_COMMAND != *"_action_tui_began=-1" ]] || _action_tui_began=-1'
  _action_tui_trap() {
    [[ ${_action_tui_began-} == -1 ]] || return 0
    _action_tui_began=
    [[ $BASH_COMMAND != *_action_tui_prompt* ]] || return 0
    _action_tui_began=$((SECONDS * 1000000))
    _action_tui_write running
  }
  _action_tui_preexec() {
    local now=${EPOCHREALTIME-${SECONDS}000000}
    _action_tui_began=$((10#${now/[!0-9]/}))
    _action_tui_write running
  }

  if [[ "${PROMPT_COMMAND[*]-} ${precmd_functions[*]-} ${STARSHIP_PROMPT_COMMAND-}" == *_action_tui_prompt* ]]; then
    :
  elif [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
    precmd_functions+=(_action_tui_prompt)
    ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || preexec_functions+=(_action_tui_preexec)
  elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
    # Each element gets the command's own $? and PIPESTATUS. The first is left to those that assign to the variable.
    PROMPT_COMMAND[0]=${PROMPT_COMMAND-}
    PROMPT_COMMAND+=(_action_tui_prompt)
  elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then
    _action_tui_head=_action_tui_prompt
    PROMPT_COMMAND=$_action_tui_head$'\n'${PROMPT_COMMAND-}
  else
    # A start-up file or a function cannot see whether the trap is free, so the first prompt looks.
    _action_tui_first='unset _action_tui_first
      _action_tui_prompt
      if [[ -z ${FUNCNAME-} && -O @FOLDER@ && ! -L @FOLDER@ ]] && builtin trap -p DEBUG >|@FOLDER@/shell-$$ && [[ ! -s @FOLDER@/shell-$$ ]]; then
        builtin trap '\''_action_tui_trap "$_"'\'' DEBUG
        PROMPT_COMMAND=$PROMPT_COMMAND$'\''\n'\''$_action_tui_arm
        [[ $PROMPT_COMMAND == *$'\''\n'\''?*$'\''\n'\''* ]] || _action_tui_began=-1
      fi'
    _action_tui_head='builtin eval "${_action_tui_first-_action_tui_prompt}"'
    PROMPT_COMMAND=$_action_tui_head$'\n'${PROMPT_COMMAND-}
  fi
fi
