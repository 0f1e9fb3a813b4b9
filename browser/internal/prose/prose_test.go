package prose

import (
	"strings"
	"testing"

	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/internal/text/document"
	"github.com/action-tui/action/surface"
)

func someTree() Tree {
	nodes := map[int]*surface.Node{}
	for i, role := range strings.Fields("link button table row cell columnheader navigation dialog heading img iframe checkbox textbox main") {
		nodes[i+1] = &surface.Node{Role: surface.Role(role), Name: "name\x1b[2J", Actions: []surface.Verb{surface.Click}}
	}
	nodes[12].Actions = []surface.Verb{surface.Check}
	return Tree{Nodes: nodes, Frame: func(*surface.Node) []*surface.TextBlock {
		return []*surface.TextBlock{{Runs: []surface.Inline{{Text: "framed"}}}}
	}}
}

func FuzzBuild(f *testing.F) {
	f.Add("<0\tb\tp\t\n\"0\tOne \x1b]0;x\a\n<1\t\ta\t\n\"0\t two\n>\n/\n>\n>\n>")
	f.Add("<3\tb\ttable\t\n<4\tb\ttr\t\n<6\tb\tth\t{\"columns\":9999999,\"rows\":3}\n<11\t\tiframe\t\n>\n>\n\"0\tloose\n>\n<4\tb\ttr\t\n<5\tb\ttd\t\n>\n>\n>")
	f.Add("<0\tb\tpre\t{\"label\":\"go\\u001b\"}\n'0\t\ta\n<9\tb\th9\t{\"level\":-4}\n<0\tb\thr\t\n>\n<2\t\tbutton\t\n<12\t\tinput\t")
	f.Add(strings.Repeat("<0\tbd\tli\t\n<7\tb\tnav\t\n<8\tbo\tdialog\t\n", 60) + "<13\tf\tinput\t\n>\n<12\t\tinput\t\n>")
	f.Fuzz(func(t *testing.T, text string) {
		blocks := Build(text, someTree())
		for leaf := range surface.Leaves(blocks) {
			if len(leaf.Runs) == 0 && leaf.Kind != surface.BlockRule {
				t.Fatalf("a leaf is empty: %+v", leaf)
			}
		}
		isUnsafe := func(r rune) bool { return r != '\n' && r != '\t' && testrig.IsTerminalControl(r) }
		if markdown := document.Markdown(blocks); strings.ContainsFunc(markdown, isUnsafe) {
			t.Fatalf("it gave %q", markdown)
		}
	})
}
