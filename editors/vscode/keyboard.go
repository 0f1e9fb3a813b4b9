package vscode

import (
	"slices"
	"strings"

	"github.com/action-tui/action/surface"
)

// mayTakeKeyboard judges a command by its id, since nothing else tells. If the window has the keyboard, any command
// may move it, except those known not to. If it is in the background, only a command that raises it can.
func (s *state) mayTakeKeyboard(command string) bool {
	if s.InBackground {
		return asksForKeyboard(command)
	}
	return !leavesKeyboard(command)
}

func asksForKeyboard(command string) bool {
	const parts = `focus quickopen quickaccess showcommands gotoline gotosymbol showallsymbols workbench.view. chat composer. window
		openfolder openrecent opensettings keybindings files.open saveas untitled terminal.new terminal.split toggleterminal
		togglepanel toggleoutput actions.view. actions.find findinfiles findreplace action.rename selecttheme vscode.open vscode.diff`
	command = strings.ToLower(command)
	return slices.ContainsFunc(strings.Fields(parts), func(part string) bool { return strings.Contains(command, part) })
}

// leavesKeyboard knows the editor's own commands that only change text, tabs or files.
func leavesKeyboard(command string) bool {
	const (
		whole = `undo redo type tab outdent revealLine editorScroll saveAll git.refresh git.stage git.stageAll git.unstage git.unstageAll
			typescript.restartTsServer editor.action.formatDocument editor.action.formatSelection`
		// The next two are prefixes. An id that continues with a dot belongs to another extension.
		families = `cursor delete scroll editor.fold editor.unfold`
		editing  = `selectAll organizeImports fixAll comment addComment removeComment blockComment indent outdent reindent
			trimTrailing sortLines moveLines copyLines deleteLines joinLines insertLine transformTo toggleWordWrap`
		workbench = `files.save files.saveAll files.saveFiles files.saveWithoutFormatting files.revert closeActiveEditor closeAllEditors closeOtherEditors
			closeUnmodifiedEditors keepEditor pinEditor unpinEditor terminal.clear terminal.kill terminal.killAll`
	)
	inFamily := func(name, families string) bool {
		return slices.ContainsFunc(strings.Fields(families), func(family string) bool {
			rest, found := strings.CutPrefix(name, family)
			return found && !strings.Contains(rest, ".")
		})
	}
	if name, found := strings.CutPrefix(command, "editor.action."); found && inFamily(name, editing) {
		return true
	}
	if name, found := strings.CutPrefix(command, "workbench.action."); found {
		return slices.Contains(strings.Fields(workbench), name)
	}
	return slices.Contains(strings.Fields(whole), command) || inFamily(command, families)
}

// checkAnswer keeps a confined caller out of the person's terminals, as the editor does not say what they wait for.
func checkAnswer(step surface.Step) error {
	if !step.Caller.Confined || step.Caller.MayAnswer || !mayTypeInTerminal(step) {
		return nil
	}
	return surface.Errorf(surface.PolicyDenied, "this could answer a prompt in one of the editor's terminals").
		With("check", surface.PolicyCheck).With("risk", surface.RiskAnswer)
}

func mayTypeInTerminal(step surface.Step) bool {
	verb := step.Action.Verb
	if verb == surface.Command {
		// runCommands takes other commands as its argument.
		named := strings.ToLower(step.Action.Text)
		return !leavesKeyboard(step.Action.Text) && (strings.Contains(named, "terminal") || named == "runcommands")
	}
	inner, inside := inWindow(step)
	if !inside || verb != surface.Type && verb != surface.Fill && verb != surface.Press {
		return false
	}
	for node := range inner.Target.All() {
		isTerminal := node.Role == surface.RoleTerminal || node.Role == surface.RoleTextbox && strings.HasPrefix(node.Name, "Terminal ")
		if isTerminal && (node == inner.Target || node.Is(surface.StateFocused)) {
			return true
		}
	}
	return false
}
