package sites

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/action-tui/action/surface"
)

// checks reads the box at the foot of a pull request's conversation.
func checks(p page) ([]surface.Item, error) {
	if routeOf(p).tab != "conversation" {
		return nil, notOn("a pull request's conversation, where its checks are summed up")
	}
	box := first(p.tree, "region", "Checks")
	for _, button := range shown(box, surface.RoleButton) {
		if button.Name == "Expand checks" || button.Is(surface.StateCollapsed) && strings.Contains(button.Name, " check") {
			return nil, surface.Errorf(surface.ElementNotFound, "some of the checks are folded away").Suggest("Click %q, and extract them again.", button.Name)
		}
	}
	var items []surface.Item
	for _, list := range shown(box, "list") {
		for _, row := range shown(list, "listitem") {
			link := first(row, surface.RoleLink, "")
			item := surface.Item{"name": row.Name, "detail": textOutside(row, link)}
			if link != nil {
				item["name"] = link.Name
				item["url"] = link.URL
			}
			if item["name"] == "" {
				return nil, unexpected("name for one of its checks")
			}
			item["status"] = cmp.Or(statusIn(list.Name), statusIn(textOutside(row, link)), "unknown")
			items = append(items, item)
		}
	}
	if items == nil {
		return nil, unexpected(`region "Checks" with a list`)
	}
	return items, nil
}

// statusIn reads the first word of "Failing after 2m" or "2 failing checks". The rest is the check's own wording.
func statusIn(text string) string {
	text = strings.ToLower(strings.TrimLeft(text, "0123456789 "))
	for start, status := range map[string]string{
		"successful": "passed", "failing": "failed", "skipped": "skipped", "cancelled": "cancelled", "neutral": "neutral",
		"in progress": "pending", "pending": "pending", "queued": "pending", "started": "pending", "expected": "pending",
	} {
		if strings.HasPrefix(text, start) {
			return status
		}
	}
	return ""
}

// changedFiles checks the list against the count on its tab, since GitHub shows only a part of a large change.
func changedFiles(p page) ([]surface.Item, error) {
	if routeOf(p).tab != "files" {
		return nil, notOn(`a pull request's "Files changed"`)
	}
	items := filesIn(first(p.tree, "tree", "File Tree"), "")
	var diffs []surface.Item
	for _, diff := range shown(p.tree, "grid", "table") {
		if name, ok := strings.CutPrefix(diff.Name, "Diff for: "); ok {
			diffs = append(diffs, surface.Item{"path": name})
		}
	}
	if len(diffs) > len(items) {
		items = diffs
	}
	tabs := first(p.tree, "navigation", "Pull request")
	tab := cmp.Or(first(tabs, "tab", "Files changed"), first(tabs, surface.RoleLink, "Files changed"), &surface.Node{})
	count, err := strconv.Atoi(strings.ReplaceAll(strings.Trim(strings.TrimPrefix(tab.Name, "Files changed"), " ()+\u00a0"), ",", ""))
	switch {
	case err != nil:
		return nil, unexpected(`tab "Files changed" with a count`)
	case len(items) == 0 && count > 0:
		return nil, unexpected(`tree "File Tree" and no diff`)
	case len(items) < count:
		return nil, surface.Errorf(surface.ElementNotFound, "the page shows %d of the %d changed files", len(items), count).
			Suggest("Show the file tree, open its folders and clear any filter.")
	}
	return append([]surface.Item{}, items...), nil
}

// filesIn returns the leaves of a file tree.
func filesIn(node *surface.Node, folder string) (items []surface.Item) {
	if node == nil || node.Is(surface.StateHidden) || node.Is(surface.StateCollapsed) {
		return nil
	}
	if node.Role == "treeitem" {
		if !node.Is(surface.StateExpanded) {
			return []surface.Item{{"path": path.Join(folder, cmp.Or(first(node, surface.RoleLink, ""), node).Name)}}
		}
		folder = path.Join(folder, folderName(node))
	}
	for _, child := range node.Children {
		items = append(items, filesIn(child, folder)...)
	}
	return items
}

// folderName prefers the folder's own button, as an item without a label is named by all that it holds.
func folderName(item *surface.Node) string {
	for _, node := range shown(item)[1:] {
		if node.Role == "group" || node.Role == "treeitem" {
			break
		}
		if node.Role == surface.RoleButton {
			return node.Name
		}
	}
	return item.Name
}
