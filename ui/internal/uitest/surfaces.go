package uitest

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// Button is a button.
func Button(name string) *surface.Node { return fake.Node(surface.RoleButton, name) }

// Group is a named group.
func Group(name string, children ...*surface.Node) *surface.Node {
	return fake.Node(surface.RoleGroup, name, children...)
}

// Deploys is a window with a form, and two buttons of one name.
func Deploys() *fake.Adapter {
	apps := fake.New()
	apps.Window("Deploys",
		fake.Node(surface.RoleGeneric, "", Group("Staging", Button("Delete")), Group("Production", Button("Delete"))),
		fake.Node(surface.RoleText, "Release"), fake.Node(surface.RoleTextbox, "Release"),
		fake.With(fake.Node(surface.RoleTextbox, "Token"), surface.StateSecure),
		fake.Node(surface.RoleCombobox, "Region", fake.Node(surface.RoleOption, "Europe"), fake.Node(surface.RoleOption, "Asia")),
		Button("Ship"))
	return apps
}

// Pane is a terminal whose words that start with "https://" are targets.
func Pane(place string, rows ...string) surface.Observation {
	root := fake.Node(surface.RoleTerminal, "")
	screen := &surface.Screen{Cols: 160, Rows: 48, Styled: rows, Cursor: &surface.Span{Row: len(rows), Width: 1}}
	for y, row := range rows {
		row = ansi.Strip(row)
		screen.Lines = append(screen.Lines, row)
		root.Children = append(root.Children, &surface.Node{Role: surface.RoleText, Name: row, Spans: []surface.Span{{Row: y, Width: ansi.StringWidth(row)}}})
		for word := range strings.FieldsSeq(row) {
			if before, _, _ := strings.Cut(row, word); strings.HasPrefix(word, "https://") {
				span := surface.Span{Row: y, Col: ansi.StringWidth(before), Width: len(word)}
				root.Children = append(root.Children, &surface.Node{Role: surface.RoleURL, Name: word, Spans: []surface.Span{span}})
			}
		}
	}
	screen.Text = strings.Join(screen.Lines, "\n")
	return surface.Observation{
		Surface: surface.Surface{ID: "fake:" + place, Kind: surface.KindTerminal, Place: place, App: "bash"},
		Tree:    root, Screen: screen, Source: surface.ChannelTmux,
	}
}

// Panes is an adapter with these surfaces.
func Panes(observations ...surface.Observation) *fake.Adapter {
	apps := fake.New()
	for _, observation := range observations {
		apps.Put(observation)
	}
	return apps
}

// Visible puts a pane in sight.
func Visible(o surface.Observation) surface.Observation {
	o.Surface.Visible = true
	return o
}
