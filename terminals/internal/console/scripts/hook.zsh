# Tells Action how each command ended. It starts no process at a prompt, and stores no command line.
if [[ -o interactive ]]; then
  [[ -d @FOLDER@ ]] || command mkdir -m 700 @FOLDER@ 2>/dev/null
  export ACTION_TUI_HOOK=@NONCE@.$$.$RANDOM
  builtin zmodload -F zsh/datetime p:EPOCHREALTIME 2>/dev/null
  typeset -g _action_tui_began= _action_tui_code= _action_tui_sum=

  _action_tui_write() {
    [[ -O @FOLDER@ && ! -L @FOLDER@ ]] || return 0
    { builtin print -r -- "${ACTION_TUI_HOOK-} $1" >|@FOLDER@/shell-$$ || : } 2>/dev/null
  }

  _action_tui_preexec() {
    builtin emulate -L zsh
    local line=${1%%$'\n'*} char
    local -i length sum
    for char in ${(s::)line[1,2000]}; do
      (( #char > 32 && #char < 127 )) && (( sum = (sum * 257 + #char) % 16777213, ++length ))
    done
    (( $#line <= 2000 )) || length=0
    _action_tui_sum="$length $sum"
    _action_tui_write running
    _action_tui_began=${EPOCHREALTIME:-$SECONDS}
  }

  _action_tui_prompt() {
    local code=$?
    builtin emulate -L zsh
    local -i took
    if [[ -n $_action_tui_began ]]; then
      (( took = (${EPOCHREALTIME:-$SECONDS} - _action_tui_began) * 1000000 ))
      _action_tui_write "ended ${_action_tui_code:-$code} $took $_action_tui_sum"
    else
      _action_tui_write none
    fi
    _action_tui_began= _action_tui_code=
  }

  # zsh gives every hook the command's own $?. These two go closest to the command, for the sake of its duration.
  () {
    builtin emulate -L zsh
    precmd_functions=(_action_tui_prompt ${precmd_functions:#_action_tui_prompt})
    preexec_functions=(${preexec_functions:#_action_tui_preexec} _action_tui_preexec)
  }
fi
