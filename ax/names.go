package ax

import (
	"html"
	"slices"
	"strings"

	"github.com/action-tui/action/internal/sys/lazy"
	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
)

var (
	richText = lazy.Regexp(`(?i)^<(!doctype |html|qt>)|</(p|b|i|u|a|em|strong|span|font|nobr|div|small|big|tt|code|h[1-6])>|<br ?/?>`)
	// unseenMarkup leaves nothing on screen, and partingTag a break between words.
	unseenMarkup = lazy.Regexp(`(?is)<style\b.*?</style>|<title\b.*?</title>|<!--.*?-->|<[/!]?[a-z](?:"[^"]*"|'[^']*'|[^>])*>`)
	partingTag   = lazy.Regexp(`(?i)</?(?:p|br|div|li|td|hr|h[1-6])\b`)
	className    = lazy.Regexp(`^([A-Z][a-z0-9]+){2,}$`)
)

// nameAsDrawn gives controls the names that are on screen.
func nameAsDrawn(node *surface.Node, toolkit string) {
	if isContent(node) {
		return
	}
	for _, child := range node.Children {
		nameAsDrawn(child, toolkit)
	}
	if isLayout(node) {
		preferCaptions(node.Children)
	}
	if mayHaveMarkup(node) {
		node.Rename(withoutMarkup(node.Name))
	}
	// GTK 4 names a widget that has no label after its class.
	isBox := node.Role == surface.RoleGroup || node.Is(surface.StateMultiline)
	if isBox && strings.HasPrefix(toolkit, "GTK 4") && node.Name == ownName(node) && className.MatchString(node.Name) {
		node.Rename("")
	}
	joinFace(node)
}

func ownName(node *surface.Node) string {
	if element := originOf(node).element; element != nil {
		return strings.TrimSpace(element.Name)
	}
	return ""
}

// isNamedByTooltip reports a control that has no words of its own.
func isNamedByTooltip(node *surface.Node) bool {
	element := originOf(node).element
	return element != nil && node.Name != "" && strings.TrimSpace(element.Name+element.Label+element.Placeholder) == "" &&
		node.Name == strings.TrimSpace(element.Description)
}

// mayHaveMarkup leaves out whatever may show the user's own text, such as a tab, a label or a recent file's menu item.
func mayHaveMarkup(node *surface.Node) bool {
	return strings.Contains(node.Name, "<") && isNamedByTooltip(node)
}

// withoutMarkup returns the words of a tooltip that is written in HTML, as Qt's may be.
func withoutMarkup(name string) string {
	if !richText.MatchString(name) {
		return name
	}
	text := unseenMarkup.ReplaceAllString(partingTag.ReplaceAllString(name, " $0"), "")
	return plain.SingleSpaced(html.UnescapeString(text))
}

// preferCaptions calls a field by the label beside it rather than by its tooltip, which is not on screen.
func preferCaptions(siblings []*surface.Node) {
	goesByTooltip := func(node *surface.Node) bool { return node.Takes(surface.Fill) && isNamedByTooltip(node) }
	if !slices.ContainsFunc(siblings, goesByTooltip) {
		return
	}
	copies := make([]*surface.Node, len(siblings))
	for i, node := range siblings {
		copies[i] = new(*node)
		if goesByTooltip(node) {
			copies[i].Name = ""
		}
	}
	nameFromCaptions(copies)
	for i, node := range siblings {
		if goesByTooltip(node) && copies[i].Name != "" {
			node.Rename(copies[i].Name)
		}
	}
}

// joinFace makes one thing of a button and the words that are drawn on it.
func joinFace(node *surface.Node) {
	// An item with more than one text is a row, whose parts are read one by one.
	isPlainItem := node.Role == surface.RoleOption && node.Name != "" && len(node.Children) == 1 && len(node.Children[0].Children) == 0
	if !isPlainItem && !slices.Contains([]surface.Role{surface.RoleButton, surface.RoleCheckbox, surface.RoleRadio, "switch"}, node.Role) {
		return
	}
	var words []string
	for inner := range node.All() {
		switch {
		case inner == node || inner.Is(surface.StateHidden) != node.Is(surface.StateHidden):
		case inner.IsTarget() || inner.Role == roleMenu:
			return
		case inner.Role == surface.RoleText && inner.Name != "":
			words = append(words, inner.Name)
		}
	}
	face := strings.Join(words, " ")
	// GTK 4 gives the label twice, the first time with the underscore of its mnemonic.
	if face != "" && (node.Name == face+" "+face || strings.Replace(node.Name, "_", "", 1) == face+" "+face) {
		node.Rename(face)
	}
	if face != node.Name {
		node.Shows = face
	}
}
