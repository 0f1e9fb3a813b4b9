package console

import (
	"slices"
	"strings"
)

// Some programs are known by name, where neither the kernel nor the screen tells what they do with their input.
const (
	// otherShells are those that run cannot use.
	otherShells = "sh ash dash ksh mksh oksh yash csh tcsh nu xonsh elvish pwsh"
	// carriers show a shell that runs on another terminal device.
	carriers = "ssh mosh mosh-client et telnet su sudo doas login docker podman kubectl tmux tmux: screen zellij script action-tui"
	// copiers only pass their input on.
	copiers = "cat tee dd"
	// plainREPLs have a prompt of "> " when they are given no script.
	plainREPLs = "node deno bun lua luajit R"
	// pastingEditors always ask for bracketed pastes, and insert them in any mode.
	pastingEditors = "nvim nano micro hx"
	// viewers fill the screen without asking anything.
	viewers = pastingEditors + " vi vim view emacs less more man top htop btop watch"
)

func (f *Frame) runsOneOf(programs string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(f.Surface.App, "-"), " ")
	return slices.Contains(strings.Fields(programs), name)
}

// mayShowShell reports a shell that is known by its prompt alone. Without a device, the program is not known either.
func (f *Frame) mayShowShell() bool {
	return f.Line == nil || f.runsOneOf(carriers) || (isShell(f.Surface.App) || f.runsOneOf(otherShells)) && !f.runsScript()
}
