// Package hidetmux keeps $TMUX out of sight while other packages initialize.
// Lip Gloss runs `tmux info` from an initializer when it sees the variable,
// which doubles the time of every command.
//
// Go initializes packages in order of import path once their imports are done.
// This one imports only os and sorts before the Charm packages, so it runs first.
package hidetmux

import "os"

var value, wasSet = os.LookupEnv("TMUX")

func init() { _ = os.Unsetenv("TMUX") }

// Restore puts the variable back. It is the first thing that main does.
func Restore() {
	if wasSet {
		_ = os.Setenv("TMUX", value)
	}
}
