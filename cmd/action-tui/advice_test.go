//go:build linux || darwin

package main

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
)

func TestALikelyMistakeIsToldWhatToDo(t *testing.T) {
	cli := testrig.CLI{T: t, Env: []string{"HOME=" + t.TempDir()}}
	for line, advice := range map[string]string{
		"open localhost": "`action-tui editor open` or `action-tui browser open`?",
		"list":           "mean `action-tui surfaces`?",
		"screenshot":     "mean `action-tui capture`?",
		"clik OK":        "mean `action-tui click`?",
		"run ls -d":      "put the command in quotes",
		"run ls docs":    "put the command in quotes",
	} {
		if exit := cli.Run(strings.Fields(line)...); exit.Code != 2 || !strings.Contains(exit.Stderr, advice) {
			t.Errorf("%s: %+v", line, exit)
		}
	}
}

func TestACommandsHelpLeavesMostSharedFlagsToTheProgram(t *testing.T) {
	cli := testrig.CLI{T: t}
	own, whole := cli.Run("wait", "--help").Stdout, cli.Run("--help").Stdout
	if !strings.Contains(own, "--idle") || !strings.Contains(own, "--surface") || strings.Contains(own, "--trace") || !strings.Contains(whole, "--trace") {
		t.Errorf("%s\n%s", own, whole)
	}
}
