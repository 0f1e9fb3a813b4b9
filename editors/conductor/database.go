package conductor

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/action-tui/action/editors/internal/window"
	"github.com/action-tui/action/internal/sys/sqlitefile"
	"github.com/action-tui/action/surface"
)

const (
	// mostRows bounds what is read of each table, from its newest row back.
	mostRows       = 5000
	mostWorkspaces = 100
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

// newest reads the named columns and both spellings of the key. Only repos, workspaces
// and sessions are ever asked for: the table settings holds the person's secrets.
func newest(db *sqlitefile.DB, table string, columns ...string) ([]sqlitefile.Row, error) {
	return db.Rows(sqlitefile.Query{Table: table, Columns: append(columns, "id", "local_id"), Backwards: true, Limit: mostRows})
}

func byKey[T any](index map[string]T, row sqlitefile.Row, value T) {
	index[row.Text("local_id")] = value
	index[row.Text("id")] = value
	delete(index, "")
}

func readWorkspaces(ctx context.Context, path string) (all []*workspace, err error) {
	err = sqlitefile.Read(ctx, path, func(db *sqlitefile.DB) error {
		rows, err := newest(db, "workspaces", "repository_id", "directory_name", "branch", "workspace_path", "state")
		if err != nil {
			return err
		}
		// Without its repository's name a workspace is still of use.
		repos, _ := newest(db, "repos", "name")
		repositories := map[string]string{}
		workspaces := map[string]*workspace{}
		for _, row := range repos {
			byKey(repositories, row, row.Text("name"))
		}
		all = nil
		for _, row := range rows {
			w := &workspace{
				id: cmp.Or(row.Text("id"), row.Text("local_id")), name: row.Text("directory_name"), branch: row.Text("branch"),
				path: row.Text("workspace_path"), repository: repositories[row.Text("repository_id")], sessions: []session{},
			}
			if w.id == "" {
				return errors.New("its workspaces have neither id nor local_id, a layout that Action does not know")
			}
			if row.Text("state") != "archived" && len(all) < mostWorkspaces {
				all = append(all, w)
				byKey(workspaces, row, w)
			}
		}
		if err := addSessions(db, workspaces); err != nil {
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

func addSessions(db *sqlitefile.DB, workspaces map[string]*workspace) error {
	rows, err := newest(db, "sessions", "workspace_id", "status", "agent_type", "title", "unread_count", "is_hidden")
	for _, row := range rows {
		if _, known := row["workspace_id"]; !known {
			return errors.New("its sessions have no workspace_id")
		}
		if w := workspaces[row.Text("workspace_id")]; w != nil && row.Int("is_hidden") == 0 {
			w.sessions = append(w.sessions, session{row.Text("title"), row.Text("agent_type"), row.Text("status"), row.Int("unread_count")})
		}
	}
	return err
}
