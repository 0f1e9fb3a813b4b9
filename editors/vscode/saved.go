package vscode

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/action-tui/action/editors/internal/workbench"
	"github.com/action-tui/action/internal/sys/sqlite"
	"github.com/action-tui/action/internal/text/userfile"
	"github.com/action-tui/action/surface"
)

const tabsKey = "memento/workbench.parts.editor"

// savedWorkspace is a folder of User/workspaceStorage.
type savedWorkspace struct {
	// path is the workspace's folder, or its .code-workspace file.
	path     string
	isFolder bool
	database string
	savedAt  time.Time
}

// savedState is what the editor last wrote about the workspace that a window's title names.
func (a *adapter) savedState(ctx context.Context, title string) surface.Section {
	var saved workbench.State
	workspace, err := a.savedWorkspace(title)
	if err == nil {
		err = workspace.readTabs(ctx, &saved)
	}
	if err != nil {
		return surface.Missing("the companion extension does not answer for this window (`action-tui editor install` installs it), and " + surface.AsError(err).Message)
	}
	if workspace.isFolder {
		saved.Folders = []string{workspace.path}
	}
	section := saved.Semantic()
	for _, unknown := range []string{"selection", "diagnostics", "unanalysed", "terminals"} {
		delete(section.Fields, unknown)
	}
	section.ReadAt = workspace.savedAt
	section.Fields["source"] = "disk"
	section.Fields["saved_at"] = workspace.savedAt.UTC().Format(time.RFC3339)
	section.Reason = fmt.Sprintf("the editor saved this %s ago, and may be a minute behind; `action-tui editor install` makes it live",
		max(time.Since(workspace.savedAt), 0).Round(time.Second))
	return section
}

func (a *adapter) savedWorkspace(title string) (newest savedWorkspace, err error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return newest, err
	}
	storage := filepath.Join(config, a.dataFolder, "User", "workspaceStorage")
	entries, err := os.ReadDir(storage)
	if err != nil {
		return newest, fmt.Errorf("its saved workspaces cannot be read: %w", err)
	}
	unreadable := 0
	for _, entry := range entries {
		w, err := readWorkspace(filepath.Join(storage, entry.Name()))
		switch {
		case errors.Is(err, os.ErrNotExist) || !entry.IsDir():
		case err != nil:
			unreadable++
		case !titleHas(title, w.name()):
		case newest.path != "" && newest.path != w.path:
			return newest, fmt.Errorf("its title fits both %s and %s", newest.path, w.path)
		case w.savedAt.After(newest.savedAt):
			newest = w
		}
	}
	if newest.path == "" {
		return newest, fmt.Errorf("its title names no workspace in %s (damaged or of an unknown form: %d)", storage, unreadable)
	}
	return newest, nil
}

// readWorkspace gives no path for a workspace on another machine.
func readWorkspace(folder string) (savedWorkspace, error) {
	var about struct{ Folder, Workspace string }
	w := savedWorkspace{database: filepath.Join(folder, "state.vscdb")}
	data, err := userfile.Read(filepath.Join(folder, "workspace.json"))
	if err == nil {
		err = json.Unmarshal(data, &about)
	}
	if err == nil && about.Folder+about.Workspace == "" {
		err = errors.New("it names no workspace")
	}
	if err != nil {
		return w, err
	}
	if address, err := url.Parse(about.Folder + about.Workspace); err == nil && address.Scheme == "file" {
		w.path = address.Path
		w.isFolder = about.Folder != ""
	}
	info, err := os.Stat(w.database)
	if err == nil {
		w.savedAt = info.ModTime()
	}
	if log, err := os.Stat(w.database + "-wal"); err == nil && log.ModTime().After(w.savedAt) {
		w.savedAt = log.ModTime()
	}
	return w, err
}

// name is as a window's title has it.
func (w savedWorkspace) name() string {
	switch {
	case w.path == "":
		return ""
	case w.isFolder:
		return filepath.Base(w.path)
	}
	return strings.TrimSuffix(filepath.Base(w.path), ".code-workspace") + " (Workspace)"
}

func (w savedWorkspace) readTabs(ctx context.Context, into *workbench.State) error {
	var rows []sqlite.Row
	err := sqlite.Read(ctx, w.database, func(db *sqlite.DB) (err error) {
		rows, err = db.Select(ctx, "ItemTable", []string{"value"}, "WHERE key = ?", tabsKey)
		return err
	})
	if err != nil || len(rows) == 0 {
		return err
	}
	var memento struct {
		Part struct {
			SerializedGrid struct{ Root gridNode }
			ActiveGroup    int
		} `json:"editorpart.state"`
	}
	if json.Unmarshal([]byte(rows[0]["value"]), &memento) != nil || !memento.Part.SerializedGrid.Root.addTabs(into, memento.Part.ActiveGroup) {
		return fmt.Errorf("the tabs in %s are damaged or of an unknown form", w.database)
	}
	return nil
}

// gridNode is a split of the editor area, whose Data are its parts, or a leaf, whose Data is a group of tabs.
type gridNode struct {
	Type string
	Data json.RawMessage
}

func (n gridNode) addTabs(into *workbench.State, activeGroup int) (known bool) {
	var parts []gridNode
	if n.Type == "branch" && json.Unmarshal(n.Data, &parts) == nil {
		known = true
		for _, part := range parts {
			known = known && part.addTabs(into, activeGroup)
		}
		return known
	}
	var group struct {
		ID      int
		Editors []struct{ Value string }
		// MRU orders the editors, the most recently used first.
		MRU []int
	}
	if n.Type != "leaf" || json.Unmarshal(n.Data, &group) != nil {
		return false
	}
	for i, editor := range group.Editors {
		var input struct{ ResourceJSON struct{ Scheme, Path string } }
		if json.Unmarshal([]byte(editor.Value), &input) != nil || input.ResourceJSON.Scheme != "file" {
			continue
		}
		path := input.ResourceJSON.Path
		tab := workbench.Tab{Label: filepath.Base(path), Path: path, Active: group.ID == activeGroup && len(group.MRU) > 0 && group.MRU[0] == i}
		into.Tabs = append(into.Tabs, tab)
		if tab.Active {
			into.ActiveFile = path
		}
	}
	return true
}
