package conformance

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/state/session"
	"github.com/action-tui/action/surface"
)

type observed struct {
	State  string
	Target surface.Candidate
}

func waitFollowsLatest(r *run) {
	before := r.show(buttons("Release", "Ship", "Hold")...)
	after := buttons("Rollback", "Undo", "Keep")
	r.App.Show(r.T, after)
	var reply envelope
	done := make(chan error, 1)
	go func() {
		var err error
		reply, err = r.try("wait", args{"element": before.bare("Ship"), "state": "actionable"})
		done <- err
	}()
	// Pinned, the same ref stays stale. Meanwhile the other wait has begun.
	if seen := r.timesOut(args{"element": before.bare("Ship"), "snapshot": before.ID}); seen.State != "stale" {
		r.Errorf("a pinned ref was last %q; want stale", seen.State)
	}
	r.snapshot(r.session, after)
	if err := <-done; err != nil || !reply.OK {
		r.Fatalf("the wait gave %v, %v", reply.Error, err)
	}
	var seen observed
	r.decode(reply.Data, &seen)
	if seen.State != "actionable" || seen.Target.Label != "Undo" {
		r.Fatalf("the wait ended on %+v; want Undo, actionable", seen)
	}
}

func waitTimesOut(r *run) {
	taken := r.show(buttons("Release", "Ship", "Hold")...)
	if seen := r.timesOut(args{"element": taken.bare("Ship"), "state": "gone"}); seen.State != "visible" || seen.Target.Label != "Ship" {
		r.Fatalf("it last saw %+v; want Ship, visible", seen)
	}
}

// timesOut returns the last that a wait saw, with more time if the app had none to answer in.
func (r *run) timesOut(given args) (seen observed) {
	r.Helper()
	for _, timeout := range []time.Duration{150 * time.Millisecond, time.Second, 10 * time.Second} {
		began := time.Now()
		failure := r.call("wait", given.with("timeout", timeout.String())).Error
		if took := time.Since(began); failure == nil || failure.Code != surface.Timeout || took < timeout || took > timeout+longWait/2 {
			r.Fatalf("a wait of %s gave %v after %s; want TIMEOUT", timeout, failure, took)
		}
		if err := fits("last_observed", "wait", failure.Details["last_observed"]); err != nil {
			r.Fatal(err)
		}
		r.decode(failure.Details["last_observed"], &seen)
		if seen.State != "unread" && seen.State != "unresponsive" {
			break
		}
	}
	return seen
}

// twoSessions returns two, in which @e1 is Ship and Hold.
func (r *run) twoSessions() (ship, hold string) {
	taken := r.show(buttons("Release", "Ship", "Hold")...)
	ship = newSession()
	hold = newSession()
	r.ok("snapshot", args{"root": taken.refs["Ship"], "session": ship}, nil)
	r.refused(surface.SnapshotNotFound, "click", target("@e1").with("session", hold))
	r.ok("snapshot", args{"root": taken.refs["Hold"], "session": hold}, nil)
	return ship, hold
}

func sessionsAreApart(r *run) {
	ship, _ := r.twoSessions()
	r.clicks("Ship", target("@e1").with("session", ship))
}

func batchItemSession(r *run) {
	ship, hold := r.twoSessions()
	click := args{"command": "click", "args": target("@e1").with("timeout", longWait.String())}
	r.ok("batch", args{"session": ship, "items": []args{click.with("session", hold), click}}, nil)
	r.wasClicked("Hold", "Ship")
}

func explicitSnapshot(r *run) {
	taken := r.show(buttons("Release", "Ship", "Hold")...)
	r.clicks("Hold", args{"target": taken.bare("Hold"), "snapshot": taken.ID, "session": newSession()})
}

func sessionLifecycle(r *run) {
	var started session.Manifest
	r.ok("session start", args{"name": "conformance", "session": nil}, &started)
	listed := func() *session.Info {
		var list struct{ Sessions []session.Info }
		r.ok("session list", args{"session": nil}, &list)
		if at := slices.IndexFunc(list.Sessions, func(s session.Info) bool { return s.ID == started.ID }); at >= 0 {
			return &list.Sessions[at]
		}
		return nil
	}
	r.ok("snapshot", args{"surface": r.App.Show(r.T, buttons("Release", "Ship", "Hold")), "session": nil}, nil)
	r.ok("session gc", args{}, nil)
	if info := listed(); info == nil || !info.Current || !info.Trace || info.Name != "conformance" || len(r.segments(started.ID)) == 0 {
		r.Fatalf("once started and used, it is %+v, with the segments %q", info, r.segments(started.ID))
	}
	r.ok("session end", args{"session": nil}, nil)
	if info := listed(); info == nil || info.Current || info.EndedAt.IsZero() {
		r.Fatalf("once ended, it is %+v", info)
	}
	r.ok("session gc", args{}, nil)
	if info := listed(); info != nil || len(r.segments(started.ID)) > 0 {
		r.Fatalf("after gc, it is %+v, with the segments %q", info, r.segments(started.ID))
	}
}

// segments returns the files of a session's trace.
func (r *run) segments(id string) (paths []string) {
	_ = filepath.WalkDir(r.Home, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(filepath.Dir(path), filepath.Join("sessions", id, "trace")) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// clicksIn returns the clicks that have ended in a trace's file.
func (r *run) clicksIn(path string) (clicks []surface.Event) {
	r.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		r.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var event surface.Event
		r.decode(json.RawMessage(line), &event)
		if event.Command == "click" && !event.Unfinished {
			clicks = append(clicks, event)
		}
	}
	return clicks
}

// traced moves the check to a tracing session.
func (r *run) traced() {
	var started session.Manifest
	r.ok("session start", args{"no_switch": true}, &started)
	r.session = started.ID
}

func sessionTrace(r *run) {
	r.traced()
	r.clicks("Ship", target(r.show(buttons("Release", "Ship", "Hold")...).refs["Ship"]))
	var clicks []surface.Event
	for _, path := range r.segments(r.session) {
		for _, click := range r.clicksIn(path) {
			clicks = append(clicks, click)
			if !strings.HasPrefix(filepath.Base(path), fmt.Sprint(click.PID, "-")) {
				r.Errorf("process %d wrote to %s", click.PID, path)
			}
		}
	}
	if len(clicks) != 1 || !clicks[0].OK || clicks[0].Surface != r.surface {
		r.Fatalf("the trace holds the clicks %+v", clicks)
	}
}

func traceFile(r *run) {
	r.traced()
	ship := target(r.show(buttons("Release", "Ship", "Hold")...).refs["Ship"])
	folder := r.TempDir()
	file := filepath.Join(folder, "trace.jsonl")
	r.clicks("Ship", ship.with("trace", file))
	if clicks := r.clicksIn(file); len(clicks) != 1 || slices.ContainsFunc(r.segments(r.session), func(path string) bool { return len(r.clicksIn(path)) > 0 }) {
		r.Fatalf("the click is not in the file alone, which holds %+v", clicks)
	}
	// A folder cannot be written to as a file.
	r.fails(surface.ActionFailed, "trace", "click", ship.with("trace", folder).with("trace_strict", true))
	r.clicks("Ship", ship.with("trace", folder))
}
