// Package conductor shows each workspace of the Conductor app as an agent. It reads
// the app's database, and acts only on the app's window, through accessibility.
package conductor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/editors/internal/window"
	"github.com/action-tui/action/internal/desktop/forward"
	"github.com/action-tui/action/internal/desktop/osascript"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

const (
	name = "conductor"
	app  = "Conductor"
)

// Options configure the adapter.
type Options struct {
	// Database is the path of conductor.db. Default: the app's own.
	Database string
	// Running says whether Conductor is open. Default: look for its process.
	Running func() bool
	// Desktop, if set, gives workspaces the controls of the app's window.
	Desktop surface.Desktop
}

type adapter struct {
	Options
	forward.Forwarder
}

// New returns the adapter. It does no I/O.
func New(options Options) surface.Adapter {
	options.Database = cmp.Or(options.Database, filepath.Join(os.Getenv("HOME"), "Library/Application Support/com.conductor.app/conductor.db"))
	if options.Running == nil {
		options.Running = func() bool { return osascript.App{Process: name}.Running() || osascript.App{Process: app}.Running() }
	}
	return &adapter{Options: options, Forwarder: window.Forwarder(options.Desktop)}
}

func (a *adapter) Info() surface.AdapterInfo {
	return surface.AdapterInfo{Name: name, Scheme: name, Priority: 40}
}

// workspaces gives none while the app is closed, since their statuses would be old.
func (a *adapter) workspaces(ctx context.Context) ([]*workspace, error) {
	if _, err := os.Stat(a.Database); os.IsNotExist(err) || !a.Running() {
		return nil, nil
	}
	return readWorkspaces(ctx, a.Database)
}

func (a *adapter) List(ctx context.Context) ([]surface.Surface, error) {
	all, err := a.workspaces(ctx)
	var surfaces []surface.Surface
	for _, w := range all {
		surfaces = append(surfaces, w.surface())
	}
	return surfaces, err
}

func (a *adapter) Observe(ctx context.Context, s surface.Surface, _ surface.ObserveOptions) (*surface.Observation, error) {
	all, err := a.workspaces(ctx)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(all, func(w *workspace) bool { return name+":"+w.id == s.ID })
	if at < 0 {
		return nil, surface.Errorf(surface.SurfaceNotFound, "Conductor has no workspace %q open", s.ID).Suggest("`action-tui surfaces` lists them.")
	}
	w := all[at]
	// A name that another workspace shares would give this one the wrong controls.
	names := slices.DeleteFunc([]string{w.name, w.branch}, func(name string) bool {
		return slices.ContainsFunc(all, func(other *workspace) bool {
			return other != w && (strings.EqualFold(other.name, name) || strings.EqualFold(other.branch, name))
		})
	})
	observation := w.observation()
	w.window = window.Attach(ctx, a.Desktop, []string{app}, names, observation)
	return observation, nil
}

func (w *workspace) surface() surface.Surface {
	s := surface.Surface{
		ID: name + ":" + w.id, Kind: surface.KindAgent, Adapter: name, App: app, Cwd: w.path, Instance: w.id,
		Title: plain.Line(strings.TrimPrefix(w.repository+"/"+cmp.Or(w.name, w.branch, w.id), "/")),
	}
	for _, status := range []surface.Status{surface.StatusWaiting, surface.StatusWorking, surface.StatusFailed, surface.StatusIdle} {
		if at := slices.IndexFunc(w.sessions, func(s session) bool { return s.status() == status }); at >= 0 {
			s.Status = status
			if status == surface.StatusWaiting {
				s.Question = plain.Line(cmp.Or(w.sessions[at].Title, "An agent")) + " waits for an answer in Conductor"
			}
			return s
		}
	}
	if w.problem != "" || len(w.sessions) > 0 {
		s.Conditions = []surface.Condition{"status unknown"}
	}
	return s
}

func (w *workspace) observation() *surface.Observation {
	s := w.surface()
	root := &surface.Node{Role: surface.RoleWindow, Name: s.Title, Children: []*surface.Node{{Role: surface.RoleText, Name: "Branch", Value: plain.Line(w.branch)}}}
	for _, session := range w.sessions {
		root.Children = append(root.Children, &surface.Node{
			Role: surface.RoleText, Name: plain.Line(cmp.Or(session.Title, session.Agent, "Session")), Value: plain.Line(session.Status),
		})
	}
	fields := map[string]any{"repository": w.repository, "workspace": w.path, "branch": w.branch, "sessions": w.sessions}
	return &surface.Observation{Surface: s, Tree: root, Source: surface.ChannelAX, Semantic: surface.Present(fields), Partial: w.problem, Intake: w.intake, Private: w}
}

// intake calls input free only while every session is known not to be waiting.
func (w *workspace) intake(surface.Step) surface.Intake {
	if w.problem != "" || slices.ContainsFunc(w.sessions, func(s session) bool { return s.status() == "" || s.status() == surface.StatusWaiting }) {
		return surface.IntakeUnknown
	}
	return surface.IntakeFree
}

// Window implements window.Holder.
func (w *workspace) Window() *window.Window { return w.window }

func (a *adapter) Diagnose(ctx context.Context) []surface.Finding {
	all, err := a.workspaces(ctx)
	switch {
	case err != nil:
		return []surface.Finding{surface.FindingOf(name, err)}
	case len(all) == 0:
		return []surface.Finding{{Name: name, Health: surface.Absent, Detail: "Conductor has no workspace open"}}
	case all[0].problem != "":
		return []surface.Finding{{Name: name, Health: surface.Broken, Detail: all[0].problem}}
	}
	return []surface.Finding{{Name: name, Health: surface.Healthy, Detail: fmt.Sprintf("workspaces: %d", len(all))}}
}
