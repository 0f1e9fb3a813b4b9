package codex

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
)

// change is what a patch would do to one file.
type change struct {
	Path, Diff string
	Kind       struct {
		Type     string
		MovePath string `json:"move_path"`
	}
}

// changes looks up the patch that a request names only by its id. It returns nil for any other request.
func (c *client) changes(ctx context.Context, threadID string, asked packet) []change {
	var p struct{ ItemID string }
	if asked.Method != "item/fileChange/requestApproval" || json.Unmarshal(asked.Params, &p) != nil {
		return nil
	}
	var resumed struct {
		InitialTurnsPage struct {
			Data []struct {
				Items []struct {
					ID      string
					Changes []change
				}
			}
		}
	}
	// A list of turns leaves out the items that have not ended.
	lastTurn := object{"limit": 1, "itemsView": "full"}
	_ = c.call(ctx, "thread/resume", object{"threadId": threadID, "excludeTurns": true, "initialTurnsPage": lastTurn}, &resumed)
	for _, turn := range resumed.InitialTurnsPage.Data {
		for _, item := range turn.Items {
			if item.ID == p.ItemID && len(item.Changes) > 0 {
				return item.Changes
			}
		}
	}
	return nil
}

func changeRequest(changes []change) *request {
	if len(changes) == 0 {
		return nil
	}
	r := &request{choices: []choice{decide(yes, "accept"), decide(no, "cancel"), decide(always+" for these files", "acceptForSession")}}
	var files []string
	for _, c := range changes {
		file := c.Path
		if c.Kind.Type == "delete" {
			file += " (deleted)"
		} else if c.Kind.MovePath != "" {
			file += " (moved to " + c.Kind.MovePath + ")"
		}
		files = append(files, file)
		r.diff += file + "\n" + c.Diff + "\n"
	}
	r.question = plain.Line("Edit: " + strings.Join(files, ", "))
	return r
}
