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

// windowInfo is an observation's Private: the window, and what kind of dialog it is, if any.
type windowInfo struct {
	window  platform.Window
	picker  *dialogs.Picker
	listing dialogs.Listing
	alert   *dialogs.Alert
}

func infoOf(observation *surface.Observation) windowInfo {
	read, _ := observation.Private.(windowInfo)
	return read
}

// recognise finds out whether a window is an alert or a file dialog. The root is nil if the window has no tree.
func recognise(window platform.Window, root *platform.Element, rows map[*platform.Element][]*platform.Element) windowInfo {
	if window.NoTree != "" {
		root = nil
	}
	read := windowInfo{window: window, alert: dialogs.AlertIn(window, root)}
	if root != nil && read.alert == nil {
		read.picker = dialogs.PickerIn(window, root)
		if read.picker != nil {
			read.listing = read.picker.List(rows)
		}
	}
	return read
}

// label is what a dialog adds to its surface in a listing.
type label struct {
	condition surface.Condition
	question  string
}

func (r windowInfo) label() label {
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

func (r windowInfo) attach(observation *surface.Observation) {
	observation.Private = r
	r.label().apply(&observation.Surface)
}

// labelCache keeps a listing cheap: it reads the trees of dialogs only, and caches their labels.
type labelCache struct {
	mu    sync.Mutex
	known map[windowKey]cachedLabel
}

type windowKey struct{ id, instance, title string }

type cachedLabel struct {
	label
	until time.Time
}

func keyOf(window platform.Window) windowKey {
	return windowKey{window.ID, window.Instance, window.Title}
}

// label marks the surfaces, which are in the windows' order.
func (l *labelCache) label(ctx context.Context, backend platform.Backend, windows []platform.Window, surfaces []surface.Surface) {
	const timeout = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, timeout)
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
	maps.DeleteFunc(l.known, func(key windowKey, _ cachedLabel) bool {
		return !slices.ContainsFunc(windows, func(window platform.Window) bool { return keyOf(window) == key })
	})
}

func (l *labelCache) labelOf(ctx context.Context, backend platform.Backend, window platform.Window) label {
	l.mu.Lock()
	entry, known := l.known[keyOf(window)]
	l.mu.Unlock()
	began := time.Now()
	if began.Before(entry.until) {
		return entry.label
	}
	if !known {
		entry.label = recognise(window, nil, nil).label()
	}
	if window.Frozen || window.NoTree != "" {
		return entry.label
	}
	if now, root, err := platform.Glance(ctx, backend, window.ID); err == nil {
		entry.label = recognise(now, root, nil).label()
	}
	// The more a dialog costs to read, the less often it is read.
	const reuseFactor, longestReuse = 20, 3 * time.Second
	entry.until = time.Now().Add(min(reuseFactor*time.Since(began), longestReuse))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known == nil {
		l.known = map[windowKey]cachedLabel{}
	}
	l.known[keyOf(window)] = entry
	return entry.label
}
