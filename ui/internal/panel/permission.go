package panel

import (
	"cmp"
	"slices"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/scene"
	"github.com/action-tui/action/ui/internal/widget"
)

// gapItems has a row for each channel that gave nothing. Those that lack the same permission share one.
func gapItems(gaps []engine.Gap) (items []listItem) {
	for _, gap := range gaps {
		it := listItem{Surface: gapSurface(gap), lacks: gap.Permission}
		if !slices.ContainsFunc(items, func(other listItem) bool { return other.ID == it.ID }) {
			items = append(items, it)
		}
	}
	return items
}

func gapSurface(gap engine.Gap) surface.Surface {
	if p := gap.Permission; p != nil {
		return surface.Surface{ID: "no " + p.String(), Kind: scene.MissingChannel, Title: cmp.Or(p.App, "Apps"), App: "needs " + p.Name}
	}
	return surface.Surface{ID: "no " + gap.Adapter, Kind: scene.MissingChannel, Title: gap.Adapter, App: gap.Reason}
}

// isOnOffer reports a permission that stays in sight. One that the person has refused goes in the fold.
func isOnOffer(p *surface.Permission) bool { return p != nil && p.Consent != surface.Refused }

// permission returns the one that the row under the cursor lacks, or else the first on offer.
func (p *Surfaces) permission() *surface.Permission {
	if gap := p.gap(); gap != nil && gap.Permission != nil {
		return gap.Permission
	}
	if p.listing != nil {
		for _, gap := range p.listing.Unavailable {
			if isOnOffer(gap.Permission) {
				return gap.Permission
			}
		}
	}
	return nil
}

func explainGap(s scene.Scene, area widget.Area, gap *engine.Gap) {
	p := gap.Permission
	if p == nil {
		area.Explain(gap.Reason, gap.Suggestion)
		return
	}
	how := "Run `action-tui doctor --fix`"
	if key := s.Tip("permit", "").Key; key != "" {
		how = "Press " + key
	}
	advice := how + " to ask for it. macOS gives it to " + p.HolderName() + "."
	if p.Consent == surface.Refused {
		advice = "It was refused. " + p.Switch() + " " + how + " to go there."
	}
	area.Explain("Action needs the "+p.Name+" permission to "+p.Purpose(), advice)
}
