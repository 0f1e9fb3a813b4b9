# Tells Action how each command ended. It starts no process at a prompt, and stores no command line.
if status is-interactive
    test -d @FOLDER@; or command mkdir -m 700 @FOLDER@ 2>/dev/null
    set -gx ACTION_TUI_HOOK @NONCE@.$fish_pid.(random)

    function _action_tui_write
        if test -O @FOLDER@; and not test -L @FOLDER@
            builtin echo $ACTION_TUI_HOOK $argv >@FOLDER@/shell-$fish_pid
        end
    end

    function _action_tui_preexec --on-event fish_preexec
        set -l line (string split -m 1 \n -- $argv[1])[1]
        set -l chars (string match -ra '[!-~]' -- "$line")
        set -l sum 0
        set -q chars[2001]; and set chars
        if set -q chars[1]
            for code in (builtin printf '%d\n' "'"$chars)
                set sum (math "($sum * 257 + $code) % 16777213")
            end
        end
        set -g _action_tui_sum (count $chars) $sum
        _action_tui_write running
    end

    function _action_tui_postexec --on-event fish_postexec
        set -l code $status
        set -q _action_tui_sum; and set -g _action_tui_result ended $code {$CMD_DURATION}000 $_action_tui_sum
        set -e _action_tui_sum
    end

    # An empty line and ctrl+c end no command, and so leave no result.
    function _action_tui_prompt --on-event fish_prompt --on-event fish_cancel
        set -q _action_tui_result; or set -g _action_tui_result none
        _action_tui_write $_action_tui_result
        set -e _action_tui_result
    end
end
