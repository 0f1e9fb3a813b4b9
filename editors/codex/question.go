package codex

import (
	"encoding/json"

	"github.com/action-tui/action/internal/text/plain"
)

// questionRequest is for one question with choices. Several are answered one by one in the pane, and so are words of one's own.
func questionRequest(params json.RawMessage) *request {
	var p struct {
		Questions []struct {
			ID, Question string
			IsSecret     bool
			Options      []struct{ Label string }
		}
	}
	if json.Unmarshal(params, &p) != nil || len(p.Questions) != 1 || p.Questions[0].IsSecret || len(p.Questions[0].Options) == 0 {
		return nil
	}
	asked := p.Questions[0]
	r := &request{question: plain.Line(asked.Question)}
	for _, option := range asked.Options {
		answers := object{asked.ID: object{"answers": []string{option.Label}}}
		r.choices = append(r.choices, choice{name: plain.Line(option.Label), reply: object{"answers": answers}})
	}
	return r
}
