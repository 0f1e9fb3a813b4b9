package phrase

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// Effects says what followed an action, and whether something went wrong. The viewer shows the rest of what changed.
func Effects(effects *surface.Effects) (words string, isTrouble bool) {
	if effects == nil {
		return "", false
	}
	var trouble, news []string
	switch {
	case effects.LoadError != "":
		trouble = append(trouble, "could not load "+bareAddress(effects.URL)+": "+effects.LoadError)
	case effects.IsDeadEnd():
		trouble = append(trouble, fmt.Sprint(effects.Status, " from ", bareAddress(effects.URL)))
	case effects.Loading:
		news = append(news, "still loading")
	case effects.URL != "":
		news = append(news, "now at "+bareAddress(effects.URL))
	}
	for _, field := range effects.Invalid {
		trouble = append(trouble, field.Field+": "+cmp.Or(field.Message, "invalid"))
	}
	for _, exception := range effects.Exceptions {
		trouble = append(trouble, exception.Text)
	}
	for _, request := range effects.FailedRequests {
		trouble = append(trouble, cmp.Or(request.Error, fmt.Sprint(request.Status))+" from "+request.Method+" "+bareAddress(request.URL))
	}
	for _, download := range effects.Downloads {
		switch download.State {
		case surface.Saved:
			news = append(news, "saved "+cmp.Or(download.Path, download.Name))
		case surface.Downloading:
			news = append(news, "downloading "+download.Name)
		default:
			trouble = append(trouble, "could not download "+download.Name)
		}
	}
	for _, tab := range effects.Tabs {
		news = append(news, "new tab "+bareAddress(tab.URL))
	}
	news = append(news, effects.Alerts...)
	return plain.Line(strings.Join(append(trouble, news...), "; ")), len(trouble) > 0
}

// bareAddress has no scheme, which takes room, and no query, which may hold a secret.
func bareAddress(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "another address"
	}
	return cmp.Or(parsed.Host+parsed.Path, parsed.Scheme+":")
}
