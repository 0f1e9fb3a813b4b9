package ghostty

import (
	"context"
	"fmt"
	"strings"

	"github.com/action-tui/action/terminals/internal/apps"
)

// input is one scripting command.
type input struct {
	Paste  string `json:"paste,omitempty"`
	Key    string `json:"key,omitempty"`
	Action string `json:"action,omitempty"`
}

// namedKeys go through `send key`, so that Ghostty encodes them as the program has asked.
var namedKeys = [...]struct{ bytes, name string }{
	{"\r", "enter"}, {"\x1b[A", "arrowUp"}, {"\x1b[B", "arrowDown"}, {"\x1b[C", "arrowRight"}, {"\x1b[D", "arrowLeft"},
}

// keystrokes uses the text action for the rest. `input text` is a paste, which
// menus ignore, and in 1.3 `send key` drops characters without an error.
func keystrokes(data string) []input {
	var inputs []input
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			inputs = append(inputs, input{Action: "text:" + literal.String()})
			literal.Reset()
		}
	}
next:
	for afterEscape := false; data != ""; {
		for _, key := range namedKeys {
			// Escape and Return together are alt+enter.
			if rest, ok := strings.CutPrefix(data, key.bytes); ok && !afterEscape {
				flush()
				inputs = append(inputs, input{Key: key.name})
				data = rest
				continue next
			}
		}
		// The action's text is a Zig string literal.
		if c := data[0]; c <= ' ' || c == '\\' || c == 0x7f {
			fmt.Fprintf(&literal, `\x%02x`, c)
		} else {
			literal.WriteByte(c)
		}
		afterEscape = data[0] == 0x1b
		data = data[1:]
	}
	flush()
	return inputs
}

func (h host) Send(ctx context.Context, t *apps.Terminal, data string, paste bool) error {
	inputs := []input{{Paste: data}}
	if !paste {
		inputs = keystrokes(data)
	}
	return h.app.Write(ctx, script, map[string]any{"do": "write", "id": t.ID, "inputs": inputs}, nil)
}

func (h host) Focus(ctx context.Context, t *apps.Terminal) error {
	return h.app.Write(ctx, script, map[string]string{"do": "focus", "id": t.ID}, nil)
}

func (host) Pastes() bool { return true }

func (host) WholeLines() bool { return false }
