package ops

import (
	"image"

	"github.com/action-tui/action/surface"
)

// Envelope is the reply to every operation, in every front end.
type Envelope struct {
	Version int            `json:"version"`
	OK      bool           `json:"ok"`
	Command string         `json:"command"`
	Data    any            `json:"data,omitempty"`
	Error   *surface.Error `json:"error,omitempty"`
}

// Reply wraps a result or a failure.
func Reply(command string, data any, err error) Envelope {
	if err != nil {
		return Envelope{Version: 1, Command: command, Error: surface.AsError(err)}
	}
	return Envelope{Version: 1, OK: true, Command: command, Data: data}
}

// Items returns the envelopes inside a batch's, or nil.
func (e Envelope) Items() []Envelope {
	result, _ := e.Data.(batchResult)
	return result.Results
}

// Picture returns what a capture took, or nil.
func (e Envelope) Picture() image.Image {
	if result, ok := e.Data.(captureResult); ok && result.Capture != nil {
		return result.Image
	}
	if result, ok := e.Data.(recipeResult); ok && result.Result != nil && len(result.Pictures) > 0 {
		return result.Pictures[0].Image
	}
	return nil
}
