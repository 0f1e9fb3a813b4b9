package engine

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/action-tui/action/surface"
)

const (
	// Pictures this far apart tell what moves by itself from what has come to rest.
	stillFor = 150 * time.Millisecond
	// A pressed button is drawn pressed for about 250 ms, which is no effect.
	pressFade   = 350 * time.Millisecond
	settleLimit = 2 * time.Second
	// readableText is as much of a typed text as a field can be expected to show.
	readableText = 24
)

// VisionCheck asks for an action's effect to be looked for in pictures of its surface.
type VisionCheck struct {
	// Expect is text that should appear. Default: the text that was entered or chosen.
	Expect string
	// Question is put to the vision model, which should answer yes.
	Question string
	// ActWithin, if set, is the action's own share of the deadline. The rest is for looking.
	ActWithin time.Duration
}

// VisionReport is what the pictures showed. A miss proves nothing, as a screen can lag and a reading can be wrong.
type VisionReport struct {
	// Verdict is "confirmed" when every check agreed, and otherwise "inconclusive".
	Verdict       string `json:"verdict"`
	Detail        string `json:"detail"`
	PixelsChanged int    `json:"pixels_changed"`
	// TextSeen and ModelAgrees are absent when that check was not made.
	TextSeen    *bool `json:"text_seen,omitempty"`
	ModelAgrees *bool `json:"model_agrees,omitempty"`
}

// witness holds what a surface looked like before an action.
type witness struct {
	engine *Engine
	check  VisionCheck
	sight  *sight
	before surface.Picture
	// restless is what was changing before anything was done.
	restless map[image.Point]bool
	// textRegion is where check.Expect should appear.
	textRegion surface.Rect
	// restyling is set when pixels are all there is to go by.
	restyling *restyling
	// onlyEcho is set for text in a page's field. The page may change that later, so only its adapter can verify it.
	onlyEcho bool
}

// actWatched takes its first pictures before the action's own checks, so that they add no delay between check and delivery.
func (e *Engine) actWatched(ctx context.Context, request Request) (*Result, error) {
	check := *request.Vision
	if check.Question != "" && e.model == nil {
		return nil, surface.Errorf(surface.InvalidArgs, "there is no vision model to ask").Suggest("Name one under [vision] in the settings file.")
	}
	if check.Expect != "" && outline(check.Expect) == "" {
		return nil, surface.Errorf(surface.InvalidArgs, "the expected text has no letter or digit, and OCR reads nothing else reliably").
			Suggest("Expect a word, or ask a vision model with --question.")
	}
	part := func() (context.Context, context.CancelFunc) {
		if check.ActWithin > 0 {
			return context.WithTimeout(ctx, check.ActWithin)
		}
		return context.WithCancel(ctx)
	}
	planning, cancel := part()
	defer cancel()
	w, blind, err := e.callWitness(planning, request)
	if err != nil {
		return nil, err
	}
	acting, cancel := part()
	defer cancel()
	result, err := e.act(acting, request)
	if err != nil || request.DryRun {
		return result, err
	}
	report := &VisionReport{Verdict: "inconclusive"}
	if blind == nil {
		blind = w.judge(ctx, report)
	}
	if result.Vision = report; blind != nil {
		report.Detail = surface.AsError(blind).Message
	}
	if report.Verdict != "confirmed" {
		result.Warnings = append(result.Warnings, "vision is inconclusive: "+report.Detail)
	} else if result.Verification == nil && !w.onlyEcho {
		result.Delivery, result.Verification = surface.Verified, &surface.Evidence{Channel: surface.ChannelVision, Detail: report.Detail}
	}
	return result, nil
}

// callWitness returns in blind why no picture could be taken, which does not stop the action.
func (e *Engine) callWitness(ctx context.Context, request Request) (w *witness, blind, err error) {
	if err := validate(request); err != nil {
		return nil, nil, err
	}
	l, err := e.newLocator(request.Scope, request.Target, request.Pin)
	if err != nil {
		return nil, nil, err
	}
	p, err := awaitPlan(ctx, l, request)
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := extend(ctx, lookGrace)
	defer cancel()
	w = &witness{engine: e, check: *request.Vision}
	if w.sight, blind = e.sightOf(ctx, p.view, p.view.Tree); blind != nil {
		return nil, blind, nil
	}
	w.textRegion = w.sight.placement.Rect
	if w.check.Expect == "" {
		w.expectEntered(ctx, p)
		verb := request.Action.Verb
		w.onlyEcho = p.view.Source == surface.ChannelDOM && (verb == surface.Fill || verb == surface.Type) && w.check.Question == "" && !request.Action.Enter
	}
	if w.check.Expect == "" && w.check.Question == "" {
		w.restyling = newRestyling(ctx, w.sight, p)
	}
	pause(ctx, stillFor)
	if w.before, blind = w.sight.again(ctx); blind == nil {
		w.restless = compare(w.sight.picture, w.before, w.sight.pixelsOf(w.sight.placement.Rect), nil).around()
	}
	return w, blind, nil
}

// expectEntered looks for entered text in its own field, unless it is a secret or Enter takes it away.
func (w *witness) expectEntered(ctx context.Context, p *plan) {
	action, target := p.step.Action, p.step.Target
	secret := target.Is(surface.StateSecure) || slices.Contains(p.view.Surface.Conditions, "password prompt")
	if secret || action.Enter || target.Range != nil || !slices.Contains([]surface.Verb{surface.Fill, surface.Type, surface.Select}, action.Verb) {
		return
	}
	line, _, _ := strings.Cut(strings.TrimSpace(action.Text), "\n")
	w.check.Expect = strings.TrimSuffix(shorten(line, readableText), "…")
	if placement, err := p.view.adapter.(surface.Placer).Place(ctx, p.view.Observation, target); err == nil && target != p.view.Tree {
		w.textRegion = placement.Rect
	}
}

// judge fills in the report. It fails when a check could not be made.
func (w *witness) judge(ctx context.Context, report *VisionReport) error {
	after, err := w.settled(ctx)
	if err != nil {
		return err
	}
	change := compare(w.before, after, w.sight.pixelsOf(w.sight.placement.Rect), w.restless)
	if report.PixelsChanged = change.pixels; !change.matters(after.Scale()) {
		report.Detail = "nothing changed on the screen"
		return nil
	}
	seen := []string{fmt.Sprintf("%d pixels changed", change.pixels)}
	if w.restyling != nil && w.restyling.explains(ctx, w, change) {
		report.Detail = seen[0] + ", but a focus, hover or pressed style would do that; say what should appear with --expect"
		return nil
	}
	if w.check.Expect != "" {
		appeared, err := w.textAppeared(ctx, after)
		if err != nil {
			return err
		}
		if report.TextSeen = &appeared; !appeared {
			report.Detail = seen[0] + ", but the text was not seen to appear"
			return nil
		}
		seen = append(seen, "the text appeared")
	}
	if w.check.Question != "" {
		// The model sees the surface and no more: a pane's window shows other panes too.
		region := w.sight.pixelsOf(w.sight.placement.Rect)
		agrees, err := w.engine.model.Confirms(ctx, w.check.Question, w.before.Image.SubImage(region), after.Image.SubImage(region))
		if err != nil {
			return err
		}
		if report.ModelAgrees = &agrees; !agrees {
			report.Detail = seen[0] + ", but the model did not say yes"
			return nil
		}
		seen = append(seen, "the model said yes")
	}
	report.Verdict, report.Detail = "confirmed", strings.Join(seen, "; ")
	return nil
}

// settled returns a picture of the surface once it has stopped changing.
func (w *witness) settled(ctx context.Context) (surface.Picture, error) {
	pause(ctx, pressFade)
	last, err := w.sight.again(ctx)
	for until := time.Now().Add(settleLimit); err == nil; {
		if time.Now().After(until) || !pause(ctx, stillFor) {
			return last, surface.Errorf(surface.Timeout, "the screen kept changing")
		}
		var now surface.Picture
		if now, err = w.sight.again(ctx); err == nil && !compare(last, now, w.sight.pixelsOf(w.sight.placement.Rect), w.restless).matters(now.Scale()) {
			return now, nil
		}
		last = now
	}
	return last, err
}

// textAppeared counts, so that text which was there all along proves nothing.
func (w *witness) textAppeared(ctx context.Context, after surface.Picture) (bool, error) {
	wanted := outline(w.check.Expect)
	count := func(picture surface.Picture) (int, error) {
		lines, err := w.engine.readText(ctx, picture, w.textRegion)
		var text strings.Builder
		for _, line := range lines {
			text.WriteString(outline(line.Text))
		}
		return strings.Count(text.String(), wanted), err
	}
	now, err := count(after)
	if err != nil || now == 0 || wanted == "" {
		return false, err
	}
	before, err := count(w.before)
	return now > before, err
}

// outline keeps of a text what OCR reads reliably: letters and digits, with look-alikes made one.
func outline(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '0':
			return 'o'
		case r == '1', r == 'i':
			return 'l'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return r
		default:
			return -1
		}
	}, surface.FoldText(text))
}

func (e *Engine) readText(ctx context.Context, picture surface.Picture, region surface.Rect) ([]surface.TextLine, error) {
	if e.ocr == nil {
		return nil, surface.Errorf(surface.PlatformNotSupported, "there is no way to read text from pictures here")
	}
	return e.ocr.ReadText(ctx, picture, region)
}

// visionOf fills the envelope's vision section with the text that a node shows.
func (e *Engine) visionOf(ctx context.Context, view *View, node *surface.Node) surface.Section {
	s, err := e.sightOf(ctx, view, node)
	var lines []surface.TextLine
	taken := time.Now()
	if err == nil {
		lines, err = e.readText(ctx, s.picture, s.placement.Rect)
	}
	if err != nil {
		failure := surface.AsError(err)
		return surface.Missing(strings.TrimSpace(failure.Message + ". " + failure.Suggestion))
	}
	// A password field may be showing its text.
	for secret := range view.Tree.All() {
		if !secret.Is(surface.StateSecure) || secret.Is(surface.StateHidden) {
			continue
		}
		if place, err := view.adapter.(surface.Placer).Place(ctx, view.Observation, secret); err == nil {
			lines = slices.DeleteFunc(lines, func(line surface.TextLine) bool { return line.Rect.Bounds().Overlaps(place.Rect.Bounds()) })
		}
	}
	section := surface.Present(map[string]any{"rect": s.placement.Rect, "scale": s.picture.Scale(), "lines": append([]surface.TextLine{}, lines...)})
	section.ReadAt = taken
	return section
}
