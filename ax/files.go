package ax

import (
	"context"

	"github.com/action-tui/action/ax/internal/dialogs"
	"github.com/action-tui/action/surface"
)

type files struct{ *takeover }

// NewFiles returns the adapter for file dialogs, Finder and Thunar.
// It works beside the given adapter, which must be in the same engine.
func NewFiles(base *Adapter) surface.Adapter {
	return files{newTakeover(base, "files", describeFiles, surface.FileDialog, surface.FileManager)}
}

func describeFiles(observation *surface.Observation) {
	read := infoOf(observation)
	if read.picker == nil {
		return
	}
	names := []string{}
	selection := []string{}
	for _, item := range read.listing.Items {
		names = append(names, item.Name)
		if item.Selected {
			selection = append(selection, item.Name)
		}
	}
	fields := map[string]any{"mode": read.picker.Mode}
	for name, text := range map[string]string{"folder": read.listing.Folder, "filter": read.picker.Filter, "items_unavailable": read.picker.NoItems} {
		if text != "" {
			fields[name] = text
		}
	}
	if read.picker.NoItems == "" {
		fields["items"] = names
		fields["selection"] = selection
		fields["items_unread"] = read.listing.Unread
	}
	if read.picker.Mode == dialogs.Save {
		fields["file_name"] = read.picker.Name()
	}
	observation.Semantic = surface.Present(fields)
	observation.Tree.Actions = append([]surface.Verb{surface.Choose}, observation.Tree.Actions...)
}

func (files) ExtractKinds(*surface.Observation) []string { return []string{"files"} }

func (files) Extract(_ context.Context, observation *surface.Observation, _ *surface.Node, _ string) ([]surface.Item, error) {
	read := infoOf(observation)
	if read.picker.NoItems != "" {
		return nil, surface.Errorf(surface.ActionNotSupported, "%s", read.picker.NoItems).
			Suggest("Switch to a list view, if the window has one.")
	}
	items := []surface.Item{}
	for _, file := range read.listing.Items {
		item := surface.Item{"text": file.Name, "selected": file.Selected}
		if file.Path != "" {
			item["path"] = file.Path
		}
		items = append(items, item)
	}
	return items, nil
}

// shortcutStep returns the key press that must come before a path can be entered, and false if none is needed.
func shortcutStep(step surface.Step, path string) (surface.Step, bool) {
	read := infoOf(step.Observation)
	key, err := surface.ParseKey(read.picker.Shortcut(path, read.listing))
	step.Action = surface.Action{Verb: surface.Press, Keys: []surface.Key{key}}
	if again := step.Again; again != nil {
		step.Again = func(ctx context.Context) (surface.Step, error) {
			fresh, err := again(ctx)
			fresh.Action = step.Action
			return fresh, err
		}
	}
	return step, err == nil
}

func (f files) Routes(step surface.Step) []surface.Route {
	if step.Action.Verb != surface.Choose {
		return f.Forwarder.Routes(step)
	}
	if !step.Target.Takes(surface.Choose) {
		return nil
	}
	// Check explains a path that is wrong, and a shortcut that cannot be sent.
	if target, err := checkChoice(step); err == nil {
		if press, needed := shortcutStep(step, target.Path); needed && len(f.keyRoutes(press)) > 0 {
			return f.keyRoutes(press)
		}
	}
	return []surface.Route{{Channel: surface.ChannelAX, Risk: surface.RiskBackground}}
}

func (f files) keyRoutes(press surface.Step) (routes []surface.Route) {
	for _, route := range f.Forwarder.Routes(press) {
		if route.Channel != surface.ChannelAX {
			routes = append(routes, route)
		}
	}
	return routes
}

func checkChoice(step surface.Step) (dialogs.Target, error) {
	target, err := dialogs.Resolve(step.Action.Text)
	if err != nil {
		return target, err
	}
	read := infoOf(step.Observation)
	return target, read.picker.Check(target, read.listing, step.Action.Overwrite)
}

func (f files) Check(ctx context.Context, step surface.Step) error {
	if step.Action.Verb != surface.Choose {
		return f.Forwarder.Check(ctx, step)
	}
	if err := f.Forbid(step); err != nil {
		return err
	}
	_, err := f.job(ctx, step)
	return err
}

func (f files) job(ctx context.Context, step surface.Step) (dialogs.Job, error) {
	target, err := checkChoice(step)
	job := dialogs.Job{Target: target, Backend: f.base.backend, Overwrite: step.Action.Overwrite}
	if err != nil {
		return job, err
	}
	press, needed := shortcutStep(step, target.Path)
	switch {
	case !needed:
		return job, nil
	case step.Route.Channel == surface.ChannelAX:
		if err := f.base.forbidUnderWayland(press); err != nil {
			return job, err
		}
		return job, surface.Errorf(surface.ActionNotSupported, "the window takes a path only after %s, which cannot be sent to it", press.Action.Keys[0]).
			With("check", "supported").Suggest("Do it by hand.")
	}
	job.Press = func(ctx context.Context) error {
		if err := f.base.guard(ctx, press); err != nil {
			return err
		}
		_, err := f.base.deliver(ctx, press)
		return err
	}
	return job, f.Forwarder.Check(ctx, press)
}

func (f files) Act(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	if step.Action.Verb != surface.Choose {
		return f.Forwarder.Act(ctx, step)
	}
	if err := f.Forbid(step); err != nil {
		return surface.Outcome{}, err
	}
	return f.base.withAppLock(ctx, step, f.choose)
}

func (f files) choose(ctx context.Context, step surface.Step) (surface.Outcome, error) {
	job, err := f.job(ctx, step)
	if err != nil {
		return surface.Outcome{}, err
	}
	return infoOf(step.Observation).picker.Choose(ctx, job)
}
