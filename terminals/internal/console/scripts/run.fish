set -l __action_status $status
function __action_begin
    functions -e __action_begin
    return $argv[1]
end
# This event also fires after Ctrl-C.
function __action_end --on-event fish_postexec
    @END@ $status
    functions -e __action_end
end
string match -qr '^[0-3]\.' $version; or builtin history append -- @COMMAND@
@PREPARE@
begin; @START@; __action_begin $__action_status; eval @COMMAND@; end @REDIRECT@
