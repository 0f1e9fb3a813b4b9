// Package taskfile reads a task from a file, with its verifier and authorizer in declarative form.
package taskfile

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/text/jsonc"
	"github.com/action-tui/action/surface"
)

const (
	version  = 1
	maxSteps = 1000
	// MaxTimeout is the most that a file can ask for.
	MaxTimeout = 24 * time.Hour
)

// The choosers that a file can name.
const (
	Person = "person"
	Model  = "model"
)

// File is a task that still lacks its chooser.
type File struct {
	task.Task
	// Chooser is Person or Model.
	Chooser string
}

type document struct {
	Version   int               `json:"version" required:""`
	Goal      string            `json:"goal" required:""`
	Page      *page             `json:"page"`
	Window    *window           `json:"window"`
	Values    map[string]string `json:"values"`
	Verify    verifier          `json:"verify" required:""`
	Authorize authorizer        `json:"authorize"`
	Chooser   string            `json:"chooser"`
	MaxSteps  int               `json:"maxSteps"`
	Timeout   string            `json:"timeout"`
}

type page struct {
	URL      string   `json:"url" required:""`
	Origins  []string `json:"origins"`
	Engine   string   `json:"engine"`
	Profile  string   `json:"profile"`
	Headless bool     `json:"headless"`
}

type window struct {
	Title string `json:"title" required:""`
	App   string `json:"app"`
}

// Read fails with InvalidArgs, which gives the line and column.
func Read(path string) (*File, error) {
	root, err := jsonc.Read(path)
	if err != nil {
		return nil, err
	}
	if err := root.CheckVersion(version); err != nil {
		return nil, err
	}
	d := document{Chooser: Person}
	if err := root.Decode(&d); err != nil {
		return nil, err
	}
	d.Verify.values = d.Values
	f := &File{Chooser: strings.ToLower(d.Chooser), Task: task.Task{
		Goal: d.Goal, Page: (*task.Page)(d.Page), Window: (*task.Window)(d.Window), Values: d.Values, MaxSteps: d.MaxSteps,
		Verify: d.Verify.holds, Authorize: d.Authorize.permits,
	}}
	for _, check := range []func(*jsonc.Value) error{f.check, f.readTimeout, d.Verify.check} {
		if err := check(root); err != nil {
			return nil, err
		}
	}
	if f.Page != nil {
		err = f.checkPage(root.Get("page"), filepath.Dir(path))
	}
	return f, err
}

func (f *File) check(root *jsonc.Value) error {
	switch choosers := []string{Person, Model}; {
	case strings.TrimSpace(f.Goal) == "":
		return root.Get("goal").Errorf("the goal is empty").Suggest("Say what the chooser should bring about.")
	case f.Page == nil && f.Window == nil:
		return root.Errorf(`a task needs a "page" or a "window"`).Suggest(`Add "page": {"url": "https://example.com"}.`)
	case f.Page != nil && f.Window != nil:
		return root.Get("window").Key.Errorf(`a task has a "page" or a "window", and not both`).Suggest("Take one out.")
	case f.Window != nil && surface.FoldText(f.Window.Title) == "":
		return root.Get("window").Get("title").Errorf("the title is empty").Suggest("`action-tui surfaces` lists the windows.")
	case !slices.Contains(choosers, f.Chooser):
		return root.Get("chooser").Unknown("chooser", choosers)
	case root.Get("maxSteps") != nil && (f.MaxSteps < 1 || f.MaxSteps > maxSteps):
		return root.Get("maxSteps").Errorf("maxSteps must be from 1 to %d", maxSteps).Suggest("Leave it out for 20.")
	default:
		return nil
	}
}

func (f *File) readTimeout(root *jsonc.Value) (err error) {
	given := root.Get("timeout")
	if given == nil {
		return nil
	}
	f.Timeout, err = time.ParseDuration(strings.ToLower(strings.TrimSpace(given.Text)))
	if err != nil || f.Timeout <= 0 || f.Timeout > MaxTimeout {
		return given.Errorf("the timeout must be a time of at most 24h").Suggest(`Write it with a unit, such as "90s" or "5m".`)
	}
	return nil
}

func (f *File) checkPage(at *jsonc.Value, folder string) error {
	if address := f.Page.URL; strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../") {
		path, err := filepath.Abs(filepath.Join(folder, address))
		if err != nil {
			return at.Get("url").Blame(err)
		}
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return at.Get("url").Errorf("there is no file %s", path)
		}
		f.Page.URL = (&url.URL{Scheme: "file", Path: path}).String()
	}
	if err := (task.Page{URL: f.Page.URL}).Validate(); err != nil {
		return at.Get("url").Blame(err)
	}
	return at.Get("origins").Blame(f.Page.Validate())
}
