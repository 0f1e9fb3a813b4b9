package cdp

// replayFilter recognises the messages that Chrome sends again when a page comes back from its back-forward cache.
// Only the goroutine that handles events uses it.
type replayFilter struct {
	// latest is the time of the last message from the tab's own process, and heardUntil was that when the document changed.
	latest, heardUntil float64
}

func (f *replayFilter) noteNewDocument() { f.heardUntil = f.latest }

// isOld also notes the message. One with no time is never old.
func (f *replayFilter) isOld(at float64) bool {
	f.latest = max(f.latest, at)
	return at != 0 && at <= f.heardUntil
}
