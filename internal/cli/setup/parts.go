package setup

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/cli/setup/edit"
	"github.com/action-tui/action/internal/sys/lazy"
	"github.com/action-tui/action/internal/sys/tilde"
	"github.com/action-tui/action/internal/text/plain"
)

// heading starts the comment above the lines that setup adds.
const heading = "# Added by action-tui setup: "

// part is one addition to one file.
type part struct {
	// name is what the command line calls it. The skill and bash can each have two parts.
	name string
	// title and benefit are for the person.
	title, benefit string
	path           string
	// mode is for a new file.
	mode     fs.FileMode
	addition edit.Addition
	// search lists the files in which the person may have it already, and sign matches such a line of theirs.
	search []string
	sign   *lazy.Pattern
	// obstacle says why the file must be left alone, if it must.
	obstacle error
}

// machine is what setup knows of the person's computer.
type machine struct {
	home string
	// program is this one, by a path that outlasts an upgrade.
	program string
	isMac   bool
	// named are the parts that were asked for. Those are offered even if their programs are not found.
	named []string
	// server is nil if tmux is not running.
	server *tmuxServer
}

func (m machine) parts(ctx context.Context) []part {
	all := slices.Concat(m.tmuxParts(ctx), m.shellParts(ctx), m.agentParts())
	return slices.DeleteFunc(all, func(p part) bool { return !m.wants(p.name) })
}

func (m machine) wants(name string) bool { return len(m.named) == 0 || slices.Contains(m.named, name) }

func (m machine) inHome(names ...string) string {
	return filepath.Join(m.home, filepath.Join(names...))
}

func (m machine) configHome() string { return folderFrom("XDG_CONFIG_HOME", m.inHome(".config")) }

// short returns a path as people write it.
func (m machine) short(path string) string { return tilde.ShortenIn(m.home, path) }

// word returns the program as a word for any shell. With ~, the line also suits a home of another name.
func (m machine) word() string {
	if rest, isInHome := strings.CutPrefix(m.program, m.home+"/"); isInHome {
		return "~/" + plain.ShellWord(rest)
	}
	return plain.ShellWord(m.program)
}

// command returns what the person types to run the program.
func (m machine) command() string {
	if found, err := exec.LookPath("action-tui"); err == nil && isSameFile(found, m.program) {
		return "action-tui"
	}
	return m.word()
}

func folderFrom(variable, otherwise string) string {
	if folder := os.Getenv(variable); filepath.IsAbs(folder) {
		return filepath.Clean(folder)
	}
	return otherwise
}

func isInstalled(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// firstExisting returns the fallback if none of the paths exists.
func firstExisting(paths []string, fallback string) string {
	if at := slices.IndexFunc(paths, exists); at >= 0 {
		return paths[at]
	}
	return fallback
}
