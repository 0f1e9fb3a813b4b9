package browser

import (
	"context"
	"slices"
	"time"

	"github.com/action-tui/action/browser/internal/driver"
	"github.com/action-tui/action/internal/sys/wait"
	"github.com/action-tui/action/surface"
)

const (
	// optionsWait is how long a combo box gets to show its options.
	optionsWait = time.Second
	// mostOptionKeys bounds the walk through a list that names one option at a time.
	mostOptionKeys = 1000
)

// chooseInComboBox opens the box, finds the option as a person would, and closes the box again if there is none.
func (e *element) chooseInComboBox(ctx context.Context, name string) (surface.Outcome, error) {
	shown, err := e.offer(ctx, name)
	opens := err == nil && shown.isEmpty()
	if opens {
		shown, err = e.open(ctx, name)
	}
	if err != nil {
		return surface.Outcome{}, err
	}
	searches := shown.search != nil && !shown.has(name)
	switch {
	case len(shown.options) == 0 && shown.active != nil:
		err = e.chooseByKeys(ctx, shown, name)
	case searches:
		err = e.chooseBySearch(ctx, shown, name)
	default:
		err = e.clickOption(ctx, shown, name)
	}
	if err != nil {
		if opens && surface.AsError(err).Delivery == surface.NotDelivered {
			_ = e.frame.sendKeys(ctx, []surface.Key{{Name: "escape"}})
		}
		return surface.Outcome{}, err
	}
	return e.verifyChoice(ctx, name, searches), nil
}

func (o offer) isEmpty() bool { return len(o.options) == 0 && o.active == nil }

func (o offer) has(name string) bool {
	return slices.ContainsFunc(o.options, func(option *element) bool { return option.isNamed(name) })
}

func (e *element) isNamed(name string) bool {
	return surface.FoldName(e.node.Name) == surface.FoldName(name)
}

// open clicks a combo box, and waits for its options.
func (e *element) open(ctx context.Context, name string) (offer, error) {
	if err := e.click(ctx, click{}); err != nil {
		return offer{}, err
	}
	return e.awaitOffer(ctx, name, optionsWait, func(shown offer) bool { return !shown.isEmpty() && !shown.moving })
}

func (e *element) awaitOffer(ctx context.Context, name string, limit time.Duration, ready func(offer) bool) (shown offer, err error) {
	wait.Within(ctx, driver.CapWait(ctx, limit), retryPause, func() bool {
		shown, err = e.offer(ctx, name)
		return err != nil || ready(shown)
	})
	return shown, err
}

// clickOption tries again while the list is still sliding or growing into place.
func (e *element) clickOption(ctx context.Context, shown offer, name string) (err error) {
	wait.Within(ctx, driver.CapWait(ctx, optionsWait), retryPause, func() bool {
		var option *element
		option, err = e.optionNamed(shown.options, name)
		if err == nil {
			err = retryIfStale(option.click(ctx, click{}))
		}
		if surface.CodeOf(err) != surface.NotActionable || surface.AsError(err).Delivery != surface.NotDelivered {
			return true
		}
		shown, _ = e.offer(ctx, name)
		return !shown.has(name)
	})
	return err
}

// chooseBySearch types the name into a box that shows only some of its options, or fetches them.
func (e *element) chooseBySearch(ctx context.Context, before offer, name string) error {
	var old struct{ Text string }
	if err := before.search.ask(ctx, "searchFor", arguments{"text": name}, &old); err != nil {
		return err
	}
	shown, err := e.awaitOffer(ctx, name, 2*optionsWait, func(shown offer) bool { return shown.has(name) })
	if err == nil && len(shown.options) == 0 {
		// The error then lists the options that there were.
		shown = before
	}
	if err == nil {
		err = e.clickOption(ctx, shown, name)
	}
	if err != nil && surface.AsError(err).Delivery == surface.NotDelivered {
		_ = before.search.do(ctx, "searchFor", arguments{"text": old.Text}, nil)
	}
	return err
}

// chooseByKeys goes down a list that names only the option that the keys have reached, and up if it does not wrap around.
func (e *element) chooseByKeys(ctx context.Context, shown offer, name string) error {
	var seen []*element
	first := shown.active
	key := "down"
	for range mostOptionKeys {
		active := shown.active
		if active.isNamed(name) {
			return e.frame.sendKeys(ctx, []surface.Key{{Name: "enter"}})
		}
		if !slices.ContainsFunc(seen, func(option *element) bool { return sameName(option.node, active.node) }) {
			seen = append(seen, active)
		}
		err := e.frame.sendKeys(ctx, []surface.Key{{Name: key}})
		if err != nil {
			return driver.Undelivered(err)
		}
		hasMoved := func(now offer) bool {
			return now.active != nil && (now.active.number != active.number || !sameName(now.active.node, active.node))
		}
		shown, err = e.awaitOffer(ctx, name, readBackWait, hasMoved)
		if err != nil {
			return err
		}
		if shown.active == nil || key == "up" && !hasMoved(shown) || key == "down" && hasMoved(shown) && sameName(shown.active.node, first.node) {
			break
		}
		if !hasMoved(shown) {
			key = "up"
		}
	}
	_, err := e.optionNamed(seen, name)
	return err
}

// verifyChoice waits for the box to show the choice. Some show it beside the box instead, so not finding it proves nothing.
// Nor does a name that was typed into the box, until its list has closed.
func (e *element) verifyChoice(ctx context.Context, choice string, typed bool) surface.Outcome {
	var err error
	ended := wait.Within(ctx, readBackWait, retryPause, func() bool {
		var now *surface.Node
		now, err = e.reread(ctx)
		return err != nil || surface.FoldName(now.Value) == surface.FoldName(choice) && (!typed || now.Is(surface.StateCollapsed))
	})
	switch {
	case err != nil:
		return surface.Outcome{Unverifiable: true, Dialog: surface.AsError(err).Dialog()}
	case !ended:
		return surface.Outcome{Unverifiable: true}
	default:
		return verified("the option is selected")
	}
}
