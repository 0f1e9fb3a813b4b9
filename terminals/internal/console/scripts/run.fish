set -l __action_status $status
function __action_begin
    functions -e __action_begin
    return $argv[1]
end
set -l __action_jobs (status is-interactive-job-control; and echo interactive)
set -l __action_traps (functions -an | string match '__trap_handler_*')
function __action_exec
    command $argv
    exit $status
end
# This event also fires after Ctrl-C.
function __action_end --on-event fish_postexec --inherit-variable __action_jobs --inherit-variable __action_traps
    set -l code $status
    for handler in (functions -an | string match '__trap_handler_*')
        contains $handler $__action_traps; and continue
        test $handler = __trap_handler_EXIT; and $handler
        functions -e $handler
    end
    @END@ $code
    test -z "$__action_jobs"; or status job-control interactive
    functions -e __action_end __action_exec
end
string match -qr '^[0-3]\.' $version; or string match -q -- ' *' @COMMAND@; or builtin history append -- @COMMAND@
# A sourced file's programs would share the shell's process group, and pass for the shell.
test -z "$__action_jobs"; or status job-control full
@PREPARE@
# The hooks and the title have only seen the typed line.
emit fish_preexec @COMMAND@
functions -q fish_title; and builtin printf '\e]0;%s\a' (fish_title @COMMAND@ | string join ' ' | string replace -ra '[[:cntrl:]]' ' ')
begin; @START@; __action_begin $__action_status; eval @FISH_COMMAND@; end @REDIRECT@
