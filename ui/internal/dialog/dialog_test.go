package dialog

import (
	"reflect"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/keys"
	"github.com/action-tui/action/ui/internal/scene"
)

func typed(letter rune) keys.Input {
	return keys.Pressed(tea.KeyPressMsg{Code: letter, Text: string(letter)})
}

var enter = keys.Pressed(tea.KeyPressMsg{Code: tea.KeyEnter})

func emptyScene() scene.Scene { return scene.Scene{Env: &scene.Env{Drafts: &scene.Drafts{}}} }

func TestAMenuReturnsTheRowThatItsFilterLeaves(t *testing.T) {
	menu := NewSearchableMenu("Region", "filter",
		Choice{Label: "Europe", Does: scene.Copy{Text: "eu"}}, Choice{Label: "Asia", Does: scene.Copy{Text: "as"}})
	menu.Key(emptyScene(), typed('s'))
	if got := menu.Key(emptyScene(), enter); !reflect.DeepEqual(got, closing(menu, scene.Copy{Text: "as"})) {
		t.Errorf("Enter returned %+v", got)
	}
}

func TestAMenuPutsAWholeNameFirst(t *testing.T) {
	for _, unavailable := range []bool{false, true} {
		menu := NewSearchableMenu("Menus", "filter", Choice{Label: "Save as Template..."}, Choice{Label: "Save", Unavailable: unavailable})
		for _, letter := range "save" {
			menu.Key(emptyScene(), typed(letter))
		}
		if got := menu.selected().Label; got != "Save" {
			t.Errorf("Enter would run %q", got)
		}
	}
}

func TestEnterIsNoYesToARisk(t *testing.T) {
	d := &confirm{yes: scene.Resume{}}
	if got := d.Key(emptyScene(), enter); got != nil {
		t.Errorf("Enter returned %+v", got)
	}
	if got := d.Key(emptyScene(), typed('y')); !reflect.DeepEqual(got, closing(d, scene.Resume{})) {
		t.Errorf("y returned %+v", got)
	}
}

func TestADialogThatClosesUnderAnotherLeavesThatOnTop(t *testing.T) {
	below := NewMenu("below")
	above := &filter{}
	stack := Stack{below, above}.Without(below)
	if stack.Top() != above || !stack.Mode().Filtering || !below.Closed() || above.Closed() {
		t.Errorf("the stack is %+v", stack)
	}
	if stack.Without(above).Mode().InDialog {
		t.Error("an empty stack still has the keyboard")
	}
}

func TestAPasteIsNeverMergedWithKeys(t *testing.T) {
	pasted := surface.Action{Verb: surface.Type, Text: "one", Paste: true}
	pressed := surface.Action{Verb: surface.Type, Text: "x"}
	if merge(&pasted, pressed) || merge(&pressed, pasted) || !merge(&pressed, pressed) || pressed.Text != "xx" {
		t.Errorf("they became %+v and %+v", pasted, pressed)
	}
}
