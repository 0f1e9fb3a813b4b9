package ops

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/action-tui/action/internal/state/trace"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

//go:embed timeline.html
var timelineHead string

// timeline writes HTML in which every value is escaped. html/template is avoided because it calls
// methods by name, which stops the linker from dropping any unused method from the binary.
type timeline struct {
	out io.Writer
	err error
}

func (t *timeline) add(markup string, values ...string) {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = html.EscapeString(plain.Line(value))
	}
	if t.err == nil {
		_, t.err = fmt.Fprintf(t.out, markup+"\n", escaped...)
	}
}

// writeTimeline needs at least one event.
func writeTimeline(w io.Writer, shown shownTrace) error {
	t := &timeline{out: w}
	_, t.err = io.WriteString(w, timelineHead)
	start := shown.Events[0].Time
	span := time.Millisecond
	failures := 0
	processes := map[int]bool{}
	for _, event := range shown.Events {
		span = max(span, event.Time.Sub(start)+lengthOf(event))
		processes[event.PID] = true
		if !event.OK {
			failures++
		}
	}
	facts := []string{
		start.Local().Format("2 January 2006, 15:04:05 MST"), span.Round(time.Millisecond).String(),
		plain.Count(len(shown.Events), "event"), plain.Count(len(processes), "process"),
	}
	if shown.Skipped > 0 {
		facts = append(facts, plain.Count(shown.Skipped, "torn line")+" skipped")
	}
	t.add(`<title>Trace of %s</title></head><body>`, shown.title)
	t.add(`<header><h1>Trace of <bdi>%s</bdi></h1><p>%s</p>`, shown.title, strings.Join(facts, " · "))
	if failures > 0 {
		t.add(`<label><input type="checkbox" id="failures"> Show only the %s that failed or did not finish</label>`, fmt.Sprint(failures))
	}
	t.add(`</header><main><ol>`)
	for _, event := range shown.Events {
		t.addEvent(event, float64(event.Time.Sub(start))/float64(span), float64(lengthOf(event))/float64(span))
	}
	t.add(`</ol></main></body></html>`)
	return t.err
}

// addEvent takes the event's start and length as parts of the whole.
func (t *timeline) addEvent(event surface.Event, from, length float64) {
	class := "acted"
	switch {
	case event.Unfinished:
		class = "unfinished"
	case !event.OK:
		class = "failed"
	case event.Delivery == "" || event.DryRun:
		class = "looked"
	}
	facts := []string{event.Surface, string(event.Channel), string(event.Risk), fmt.Sprint("process ", event.PID), event.Detail}
	t.add(`<li class="%s"><time>%s</time>`, class, event.Time.Local().Format(clock))
	t.add(`<div><h2>%s</h2> <bdi class="subject">%s</bdi>`, event.Command, trace.Subject(event))
	t.add(`<p>%s</p></div>`, strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · "))
	t.add(`<div class="outcome"><b>%s</b> %s`, outcomeOf(event), tookOf(event))
	t.add(`<div class="track"><i style="left:%s%%;width:%s%%"></i></div></div>`, fmt.Sprintf("%.2f", 100*from), fmt.Sprintf("%.2f", 100*length))
	if captures := event.Captures; captures != nil {
		t.add(`<div class="captures">`)
		t.addPicture("Before", captures.Before)
		t.addPicture("After", captures.After)
		if captures.Problem != "" {
			t.add(`<p>No picture: %s</p>`, captures.Problem)
		}
		t.add(`</div>`)
	}
	t.add(`</li>`)
}

func (t *timeline) addPicture(caption string, png []byte) {
	if len(png) > 0 {
		t.add(`<figure><figcaption>%s</figcaption><img alt="%[1]s the action" tabindex="0" src="data:image/png;base64,%s"></figure>`,
			caption, base64.StdEncoding.EncodeToString(png))
	}
}
