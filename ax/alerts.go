package ax

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/action-tui/action/ax/internal/dialogs"
	"github.com/action-tui/action/ax/internal/platform"
	"github.com/action-tui/action/surface"
)

// reading is an observation's Private.
type reading struct {
	picker  *dialogs.Picker
	listing dialogs.Listing
	alert   *dialogs.Alert
}

func readingOf(observation *surface.Observation) reading {
	read, _ := observation.Private.(reading)
	return read
}

// recognise says what a window is. Its root is nil where there is no tree.
func recognise(window platform.Window, root *platform.Element, rows map[*platform.Element][]*platform.Element) reading {
	if window.NoTree != "" {
		root = nil
	}
	read := reading{alert: dialogs.AlertIn(window, root)}
	if root != nil && read.alert == nil {
		read.picker = dialogs.PickerIn(window, root)
		if read.picker != nil {
			read.listing = read.picker.List(rows)
		}
	}
	return read
}

// label is what a reading adds to a surface.
type label struct {
	condition surface.Condition
	question  string
}

func (r reading) label() label {
	switch {
	case r.alert != nil:
		return label{r.alert.Kind, r.alert.Text}
	case r.picker == nil:
		return label{}
	case r.picker.Mode == dialogs.Browse:
		return label{condition: surface.FileManager}
	}
	return label{condition: surface.FileDialog}
}

func (l label) apply(s *surface.Surface) {
	if l.condition != "" {
		s.Conditions = append(s.Conditions, l.condition)
	}
	if l.question != "" {
		s.Status = surface.StatusWaiting
		s.Question = l.question
	}
}

func (r reading) attach(observation *surface.Observation) {
	observation.Private = r
	r.label().apply(&observation.Surface)
}

// labeller keeps a listing cheap: it reads only dialogs, and remembers what they were.
type labeller struct {
	mu    sync.Mutex
	known map[windowKey]remembered
}

type windowKey struct{ id, instance, title string }

type remembered struct {
	label
	until time.Time
}

func keyOf(window platform.Window) windowKey {
	return windowKey{window.ID, window.Instance, window.Title}
}

// label marks the surfaces, which are in the windows' order.
func (l *labeller) label(ctx context.Context, backend platform.Backend, windows []platform.Window, surfaces []surface.Surface) {
	const patience = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var reads sync.WaitGroup
	for i, window := range windows {
		switch {
		case dialogs.IsFileManager(window):
			label{condition: surface.FileManager}.apply(&surfaces[i])
		case window.Dialog || window.Modal || dialogs.KindOf(window) != "":
			reads.Go(func() { l.labelOf(ctx, backend, window).apply(&surfaces[i]) })
		}
	}
	reads.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.known, func(key windowKey, _ remembered) bool {
		return !slices.ContainsFunc(windows, func(window platform.Window) bool { return keyOf(window) == key })
	})
}

func (l *labeller) labelOf(ctx context.Context, backend platform.Backend, window platform.Window) label {
	l.mu.Lock()
	entry, met := l.known[keyOf(window)]
	l.mu.Unlock()
	began := time.Now()
	if began.Before(entry.until) {
		return entry.label
	}
	if !met {
		entry.label = recognise(window, nil, nil).label()
	}
	if window.Frozen || window.NoTree != "" {
		return entry.label
	}
	if now, root, err := backend.Read(ctx, window.ID); err == nil {
		entry.label = recognise(now, root, nil).label()
	}
	// The more a dialog costs to read, the less often it is read.
	const restFactor, longestRest = 20, 3 * time.Second
	entry.until = time.Now().Add(min(restFactor*time.Since(began), longestRest))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known == nil {
		l.known = map[windowKey]remembered{}
	}
	l.known[keyOf(window)] = entry
	return entry.label
}
