package reader

import (
	"fmt"
	"slices"
	"strings"
)

// search is a query, and the offsets in the page's text at which it stands.
type search struct {
	query   string
	matches []int
	// current indexes matches. It is -1 until one has been gone to.
	current int
	// before is where the typing began.
	before *place
}

// find ignores case unless the query has a capital.
func (s *search) find(page *Page) {
	s.matches = s.matches[:0]
	text := page.text
	if lower(s.query) == s.query {
		text = page.lowered
	}
	for from := 0; s.query != ""; {
		at := strings.Index(text[from:], s.query)
		if at < 0 {
			break
		}
		s.matches = append(s.matches, from+at)
		from += at + len(s.query)
	}
	s.current = min(s.current, len(s.matches)-1)
}

// BeginSearch starts an empty search from the cursor.
func (r *Reader) BeginSearch() { r.search = search{before: r.here(), current: -1} }

// Search goes to the first match from where the search began. With none, it goes back there.
func (r *Reader) Search(query string) {
	r.search.query = query
	r.search.current = -1
	r.search.find(r.page)
	if r.search.before != nil {
		r.returnTo(r.search.before, true)
		r.moved()
	}
	r.NextMatch(1)
}

// EndSearch leaves the cursor where it is.
func (r *Reader) EndSearch() { r.search = search{} }

// NextMatch goes to the next match, or the previous one if by is -1, and around the ends.
func (r *Reader) NextMatch(by int) {
	s := &r.search
	if len(s.matches) == 0 || len(r.shown) == 0 {
		return
	}
	isFirst := s.current < 0
	if isFirst || r.page.rowAt(s.matches[s.current]) != r.shown[r.cursor] {
		s.current, _ = slices.BinarySearch(s.matches, r.offset())
		by = min(by, 0)
	}
	s.current = (s.current + by + len(s.matches)) % len(s.matches)
	at := s.matches[s.current]
	r.goTo(r.page.rowAt(at))
	for _, each := range r.current().spans {
		if each.target != nil && each.at <= at && at < each.at+len(each.text) {
			r.target = each.target
		}
	}
	r.moved()
}

// offset is where the cursor's row starts in the text.
func (r *Reader) offset() int {
	current := r.current()
	if at := slices.IndexFunc(current.spans, func(s span) bool { return s.at >= 0 }); at >= 0 {
		return current.spans[at].at
	}
	if current.leaf >= 0 {
		return r.page.leaves[current.leaf].start
	}
	return 0
}

// Matches says how the search stands, or "" if there is none.
func (r *Reader) Matches() string {
	switch s := r.search; {
	case s.query == "":
		return ""
	case len(s.matches) == 0:
		return "no match"
	case s.current < 0:
		return fmt.Sprint(len(s.matches), " found")
	default:
		return fmt.Sprintf("%d of %d", s.current+1, len(s.matches))
	}
}
