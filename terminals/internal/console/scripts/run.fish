set -l __action_status $status
function __action_begin
    functions -e __action_begin
    return $argv[1]
end
# This event also fires after Ctrl-C.
function __action_end --on-event fish_postexec
    set -l last $status
    if not @PIPED@
        printf @END@ $last
    else if test -p @DIR@/out
        printf @END@ $last >@DIR@/out
    end
    functions -e __action_end
end
string match -qr '^[0-3]\.' $version; or builtin history append -- @COMMAND@
printf %s @REDRAW@
if @PIPED@
    begin; printf @START@; __action_begin $__action_status; eval @COMMAND@; end 2>&1 | @TEE@
    return $pipestatus[1]
else
    printf @START@; __action_begin $__action_status; eval @COMMAND@
end
