package conductor

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/action-tui/action/editors/internal/window"
	"github.com/action-tui/action/internal/sys/sqlite"
	"github.com/action-tui/action/surface"
)

const (
	// maxRows bounds what is read of each table, from its newest row back.
	maxRows       = 5000
	maxWorkspaces = 100
)

type workspace struct {
	id, name, branch, path, repository string
	sessions                           []session
	// problem says why the sessions could not be read.
	problem string
	window  *window.Window
}

type session struct {
	Title  string `json:"title"`
	Agent  string `json:"agent"`
	Status string `json:"status"`
	Unread int64  `json:"unread"`
}

func (s session) status() surface.Status {
	switch status := surface.Status(s.Status); status {
	case surface.StatusWorking, surface.StatusWaiting, surface.StatusIdle:
		return status
	case "error":
		return surface.StatusFailed
	default:
		return ""
	}
}

// newestRows reads the named columns and both spellings of the key. Only repos, workspaces
// and sessions are ever asked for: the table settings holds the person's secrets.
func newestRows(ctx context.Context, db *sqlite.DB, table string, columns ...string) ([]sqlite.Row, error) {
	return db.Select(ctx, table, append(columns, "id", "local_id"), "ORDER BY rowid DESC LIMIT ?", maxRows)
}

func indexByBothKeys[T any](index map[string]T, row sqlite.Row, value T) {
	index[row["local_id"]] = value
	index[row["id"]] = value
	delete(index, "")
}

func readWorkspaces(ctx context.Context, path string) (all []*workspace, err error) {
	err = sqlite.Read(ctx, path, func(db *sqlite.DB) error {
		rows, err := newestRows(ctx, db, "workspaces", "repository_id", "directory_name", "branch", "workspace_path", "state")
		if err != nil {
			return err
		}
		// Without its repository's name a workspace is still of use.
		repos, _ := newestRows(ctx, db, "repos", "name")
		repositories := map[string]string{}
		workspaces := map[string]*workspace{}
		for _, row := range repos {
			indexByBothKeys(repositories, row, row["name"])
		}
		all = nil
		for _, row := range rows {
			w := &workspace{
				id: cmp.Or(row["id"], row["local_id"]), name: row["directory_name"], branch: row["branch"],
				path: row["workspace_path"], repository: repositories[row["repository_id"]], sessions: []session{},
			}
			if w.id == "" {
				return errors.New("its workspaces have neither id nor local_id, a layout that Action does not know")
			}
			if row["state"] != "archived" && len(all) < maxWorkspaces {
				all = append(all, w)
				indexByBothKeys(workspaces, row, w)
			}
		}
		if err := addSessions(ctx, db, workspaces); err != nil {
			for _, w := range all {
				w.problem = fmt.Sprintf("cannot read the agents' status in %s: %v", path, err)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

func addSessions(ctx context.Context, db *sqlite.DB, workspaces map[string]*workspace) error {
	rows, err := newestRows(ctx, db, "sessions", "workspace_id", "status", "agent_type", "title", "unread_count", "is_hidden")
	for _, row := range rows {
		if _, known := row["workspace_id"]; !known {
			return errors.New("its sessions have no workspace_id")
		}
		if w := workspaces[row["workspace_id"]]; w != nil && row.Int("is_hidden") == 0 {
			w.sessions = append(w.sessions, session{row["title"], row["agent_type"], row["status"], row.Int("unread_count")})
		}
	}
	return err
}
