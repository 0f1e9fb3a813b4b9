package scene

import (
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/ui/internal/target"
)

// PromptView returns the view whose choices the card shows. While the picture holds still, that is a later
// view of the same prompt if there is one, so that its boxes show what is ticked now.
func (s *Shown) PromptView() *engine.View {
	if s.Next != nil && !s.PromptHasChanged() {
		return s.Next.View
	}
	return s.View
}

// PromptHasChanged reports that the surface no longer asks what the still picture shows.
func (s *Shown) PromptHasChanged() bool {
	return s.Next != nil && (s.Next.Err != nil || target.Wording(s.Next.View) != s.Wording)
}
