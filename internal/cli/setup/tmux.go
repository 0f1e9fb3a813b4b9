package setup

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/action-tui/action/internal/cli/setup/edit"
	"github.com/action-tui/action/internal/sys/lazy"
)

const (
	keysPart   = "tmux"
	statusPart = "status"

	// statusFormat goes in front of status-right, and takes no room while all is quiet.
	statusFormat = "#{?@action_status,#{@action_status} ,}"
	// statusRoom is added to status-right-length, and roomOption holds the sum, so that it is added only once.
	statusRoom = 16
	roomOption = "@action-room"
)

// statusLines add to whatever the person or a theme has set. A length of 0 means no limit, and stays.
var statusLines = heading + `what needs you, in the status line
if -F '#{m:*@action_status*,#{status-right}}' '' {
  set -gF status-right '` + strings.ReplaceAll(statusFormat, "#", "##") + `#{status-right}'
}
if -F '#{m/r:^(0|#{` + roomOption + `})$,#{status-right-length}}' '' {
  set -gF status-right-length '#{e|+:#{status-right-length},` + strconv.Itoa(statusRoom) + `}'
  set -gF ` + roomOption + ` '#{status-right-length}'
}
`

var (
	keysLine   = lazy.Regexp(`\btmux-keys\b|/action\.tmux\b|@plugin\s+\S*/action(-tui)?(\.git)?/?(['"#\s]|$)`)
	statusLine = lazy.Regexp(`@action_status|action-tui\S* status\b`)
	// ohMyTmux also runs its settings file as a shell script, and asks that nobody edit it.
	ohMyTmux = lazy.Regexp(`\b_apply_configuration\b`)
	// binding matches a line that binds a key. Its groups are the flags and the key.
	binding = lazy.Regexp(`(?:^|[\s'"{;])bind(?:-key)?((?:\s+(?:-r?[NT]\s*(?:"[^"]*"|'[^']*'|\S+)|-[nr]+))*)\s+['"]?([\w-]+)['"]?\s`)
	// otherTable matches the flags of a key that does not follow the prefix.
	otherTable  = lazy.Regexp(`\s-r?nr?\b|\s-r?T`)
	prefixTable = lazy.Regexp(`T\s*['"]?prefix\b`)
)

// tmuxFiles are in the order in which tmux loads them. It loads all that exist.
func (m machine) tmuxFiles() []string {
	return []string{m.inHome(".tmux.conf"), filepath.Join(m.configHome(), "tmux/tmux.conf"), m.inHome(".config/tmux/tmux.conf")}
}

func (m machine) tmuxParts(ctx context.Context) []part {
	files := m.tmuxFiles()
	if !isInstalled("tmux") && len(m.named) == 0 {
		return nil
	}
	lines := m.readStartup(files...)
	// The last file comes after any theme.
	slices.Reverse(files)
	path := firstExisting(files, m.inHome(".tmux.conf"))
	obstacle := tmuxSyntaxError(ctx, path)
	if lines.fileWith(ohMyTmux) == path {
		obstacle = errors.New("belongs to Oh my tmux!, which takes your lines in " + filepath.Base(path) + ".local")
	}
	command := "test ! -x " + m.word() + " || " + m.word() + " tmux-keys" + keyFlags(m.takenKeys(ctx, lines))
	return []part{{
		name: keysPart, title: "tmux keys and alerts", benefit: "Opens Action from any pane, and alerts you when something asks, fails or finishes.",
		path: path, mode: 0o644, search: files, sign: keysLine, obstacle: obstacle,
		addition: edit.Addition{Format: edit.Lines, Sign: "tmux-keys", Text: heading + "keys and alerts\nrun-shell " + tmuxArgument(command) + "\n"},
	}, {
		name: statusPart, title: "tmux status line", benefit: "Puts counts such as ●2 ✓1 in front of what your status line shows on the right.",
		path: path, mode: 0o644, search: files, sign: statusLine, obstacle: obstacle,
		addition: edit.Addition{Format: edit.Lines, Sign: "@action_status", Text: statusLines},
	}}
}

// takenKeys returns the keys after the prefix that are bound to something other than Action.
func (m machine) takenKeys(ctx context.Context, lines startupLines) (keys []string) {
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.text)
	}
	// Only the server knows what plugins have bound.
	if m.server != nil {
		texts = append(texts, m.server.bindings(ctx)...)
	}
	for _, text := range texts {
		if key := prefixKeyOf(text); key != "" && !isActionsBinding(text) {
			keys = append(keys, key)
		}
	}
	return keys
}

func prefixKeyOf(line string) string {
	match := binding.FindStringSubmatch(line)
	if match == nil || otherTable.MatchString(match[1]) && !prefixTable.MatchString(match[1]) {
		return ""
	}
	return match[2]
}

func isActionsBinding(line string) bool { return strings.Contains(line, "@action-program") }

// keyFlags moves the two keys that tmux-keys would bind whatever they did before. tmux itself binds none of these.
func keyFlags(taken []string) (flags string) {
	for _, choices := range [][]string{{"--cockpit", "a", "g", "e", "u", "M-a"}, {"--picker", "A", "G", "P", "U", "M-A"}} {
		keys := choices[1:]
		if free := slices.IndexFunc(keys, func(key string) bool { return !slices.Contains(taken, key) }); free > 0 {
			flags += " " + choices[0] + " " + keys[free]
		}
	}
	return flags
}

// tmuxArgument quotes a shell command for run-shell, which expands formats in it.
func tmuxArgument(command string) string {
	command = strings.ReplaceAll(command, "#", "##")
	if !strings.Contains(command, "'") {
		return "'" + command + "'"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`).Replace(command) + `"`
}
