package ops

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

// maxShownValue keeps one text area from drowning a snapshot; read gives all of it.
const maxShownValue = 200

func writeSnapshot(w io.Writer, snapshot snapshotResult) {
	switch diff := snapshot.Diff; {
	case diff == nil:
		writeTree(w, snapshot)
	case diff.Compared:
		writeDiff(w, snapshot)
	default:
		fmt.Fprintf(w, "This is all of it: %s.\n", diff.Reason)
		writeTree(w, snapshot)
	}
	lines, _ := snapshot.Vision.Fields["lines"].([]surface.TextLine)
	writeOCR(w, lines)
	if snapshot.visionAsked && !snapshot.Vision.Available() {
		fmt.Fprintln(w, "no vision:", snapshot.Vision.Reason)
	}
	if snapshot.Truncated {
		fmt.Fprintln(w, "truncated:", snapshot.Rest)
	}
}

func writeTree(w io.Writer, snapshot snapshotResult) {
	fmt.Fprintf(w, "%s  snapshot %s\n", describeNode(snapshot.Tree), snapshot.ID)
	var folded bool
	isWindow := snapshot.Surface.Kind == surface.KindWindow
	var write func(parent *surface.Node, indent, above string)
	write = func(parent *surface.Node, indent, above string) {
		children := withoutEmptyCells(parent.Children)
		summary := ""
		if !snapshot.detailed {
			children, summary = foldHidden(children)
		}
		for i, node := range children {
			if isRedundant(node, above) || isWindow && (isFrame(node) || isCaptionOf(node, children[i+1:])) {
				write(node, indent, above)
				continue
			}
			fmt.Fprintln(w, indent+describeNode(node))
			if node.Shows == "" || snapshot.detailed {
				write(node, indent+"  ", node.Name)
			}
		}
		if summary != "" {
			folded = true
			fmt.Fprintln(w, indent+summary)
		}
	}
	write(snapshot.Tree, "  ", "")
	if folded {
		fmt.Fprintln(w, "Hidden nodes are folded, and still match by name. --root or --all lists them.")
	}
}

// foldHidden replaces more than a few hidden nodes, such as a closed menu's, with a line that names the first.
func foldHidden(nodes []*surface.Node) (kept []*surface.Node, summary string) {
	const (
		few        = 3
		maxSummary = 80
	)
	var names []string
	count := 0
	for _, node := range nodes {
		if !node.Is(surface.StateHidden) {
			kept = append(kept, node)
			continue
		}
		names = appendOuterNames(names, node)
		for inner := range node.All() {
			if !isRedundant(inner, "") {
				count++
			}
		}
	}
	if count <= few {
		return nodes, ""
	}
	list := plain.Cut(plain.Line(strings.Join(names, ", ")), maxSummary)
	return kept, strings.TrimSuffix(fmt.Sprintf("%d hidden: %s", count, list), ": ")
}

// withoutEmptyCells leaves out a spreadsheet's empty cells and rows. Their names are known without them.
func withoutEmptyCells(nodes []*surface.Node) []*surface.Node {
	var isEmpty func(node *surface.Node) bool
	isEmpty = func(node *surface.Node) bool {
		if node.Role == surface.RoleRow && len(node.Children) > 0 {
			return !slices.ContainsFunc(node.Children, func(cell *surface.Node) bool { return !isEmpty(cell) })
		}
		return node.Cell != nil && node.Entry() == "" && !node.Is(surface.StateFocused)
	}
	return slices.DeleteFunc(slices.Clone(nodes), isEmpty)
}

func appendOuterNames(names []string, node *surface.Node) []string {
	if node.Name != "" {
		return append(names, node.Name)
	}
	for _, child := range node.Children {
		names = appendOuterNames(names, child)
	}
	return names
}

// isRedundant reports a nameless wrapper, or a label that repeats its container's name.
func isRedundant(node *surface.Node, above string) bool {
	if node.Ref != "" || node.Value != "" {
		return false
	}
	return node.Role == surface.RoleGeneric && node.Name == "" || node.Role == surface.RoleText && (node.Name == "" || node.Name == above)
}

// isFrame reports a nameless box of a window, which a person does not see as a thing.
func isFrame(node *surface.Node) bool {
	return node.Ref == "" && node.Name == "" && (node.Role == surface.RoleWindow || node.Role == surface.RoleGroup)
}

// isCaptionOf reports a label that the control after it is named by.
func isCaptionOf(node *surface.Node, after []*surface.Node) bool {
	return node.Role == surface.RoleText && node.Ref == "" && len(after) > 0 && after[0].Ref != "" && after[0].Name == node.Name &&
		after[0].Is(surface.StateHidden) == node.Is(surface.StateHidden)
}

// describeNode returns a node's line of a snapshot, without its indent.
func describeNode(node *surface.Node) string {
	// The first line names the snapshot, so a ref needs only its own part.
	if _, own, found := strings.Cut(node.Ref, ":"); found {
		return describeWithRef(node, "@"+own)
	}
	return describeWithRef(node, node.Ref)
}

func describeWithRef(node *surface.Node, ref string) string {
	words := []string{string(node.Role)}
	if node.Name != "" {
		words = append(words, plain.Quote(node.Name))
	}
	if node.Place != "" && node.Role != surface.RoleText {
		words = append(words, "["+node.Place+"]")
	}
	if ref != "" {
		words = append(words, ref)
	}
	if node.Shows != "" {
		words = append(words, "shows", plain.Quote(plain.Cut(node.Shows, maxShownValue)))
	}
	if node.Value != "" {
		words = append(words, "=", plain.Quote(plain.Cut(node.Value, maxShownValue)))
	}
	if node.Formula != "" {
		words = append(words, "formula", plain.Quote(plain.Cut(node.Formula, maxShownValue)))
	}
	for _, state := range node.States {
		words = append(words, string(state))
	}
	return strings.Join(words, " ")
}

// writeOCR prints what OCR read, with the pieces of one row on one line.
func writeOCR(w io.Writer, pieces []surface.TextLine) {
	for len(pieces) > 0 {
		first := pieces[0].Rect
		row := []string{plain.Line(pieces[0].Text)}
		for _, next := range pieces[1:] {
			middle := next.Rect.Y + next.Rect.H/2
			if middle < first.Y || middle > first.Y+first.H {
				break
			}
			row = append(row, plain.Line(next.Text))
		}
		fmt.Fprintf(w, "seen at %d,%d: %s\n", first.X, first.Y, strings.Join(row, "  "))
		pieces = pieces[len(row):]
	}
}
