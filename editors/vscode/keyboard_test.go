package vscode

import "testing"

func TestOnlyKnownCommandsRunUnderThePersonsKeys(t *testing.T) {
	type risks struct{ inFront, inBackground bool }
	for command, want := range map[string]risks{
		"undo": {}, "cursorWordEndRightSelect": {}, "editor.action.formatDocument": {}, "editor.action.sortLinesAscending": {}, "workbench.action.files.saveAll": {},
		"acme.deploy": {inFront: true}, "editor.action.quickFix": {inFront: true}, "cursor.generate": {inFront: true},
		"workbench.action.files.saveAs": {true, true}, "workbench.action.showCommands": {true, true},
	} {
		got := risks{(&state{}).mayTakeKeyboard(command), (&state{InBackground: true}).mayTakeKeyboard(command)}
		if got != want {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}
