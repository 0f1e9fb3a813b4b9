package quartz

import (
	_ "embed"
	"encoding/json"

	"github.com/action-tui/action/internal/desktop/input"
)

//go:embed undo.js
var undoScript string

// release is an event that undo.js posts: of the mouse if it has a Kind, and otherwise a key coming up.
type release struct {
	Kind uint32 `json:"kind"`
	Code uint32 `json:"code"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	// PID is the process to post to, or zero for real input.
	PID int `json:"pid"`
}

// ifKilled queues events to be posted if this process dies before Close. The undo shell shares the lock, and holds it until it is done.
func (l *link) ifKilled(events ...release) (err error) {
	if l.undo == nil {
		l.undo, err = input.StartUndo(l.lock, `exec osascript -l JavaScript -e "$1" -- "$(cat)"`, undoScript)
		if err != nil {
			return err
		}
	}
	line, err := json.Marshal(events)
	if err != nil {
		return err
	}
	return l.undo.Add(append(line, '\n'))
}
