// Package hidetmux keeps Lip Gloss from running `tmux info` when a program starts.
//
// Lip Gloss detects colours in a package variable. If TMUX is set and the output is a terminal, it asks tmux
// with no time limit, so a stopped server would hang every command. This package unsets TMUX first, and
// package theme restores it as soon as Lip Gloss is initialised: before main, and before any package that imports ui.
//
// Go initialises packages in the order of their paths, each once its imports are ready. This one comes before
// github.com/charmbracelet/colorprofile, which Lip Gloss imports, as long as it imports nothing but syscall.
package hidetmux

import "syscall"

var value, wasSet = syscall.Getenv("TMUX")

func init() { _ = syscall.Unsetenv("TMUX") }

// Restore sets TMUX again.
func Restore() {
	if wasSet {
		_ = syscall.Setenv("TMUX", value)
	}
}
