package panel

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/action-tui/action/internal/text/plain"
	"github.com/action-tui/action/surface"
	"github.com/action-tui/action/ui/internal/phrase"
	"github.com/action-tui/action/ui/internal/project"
	"github.com/action-tui/action/ui/internal/scene"
)

// listItem is one thing in the list: a surface, or a pane together with the agent or the editor in it.
type listItem struct {
	// Surface is the better view, and has the item's status.
	surface.Surface
	// other is the second view. It has no ID if there is none.
	other surface.Surface
	// project has no Root outside a repository.
	project project.Project
	folders phrase.Folders
	// lacks is set for a channel that needs a permission.
	lacks *surface.Permission
}

// itemsOf keeps the order of the surfaces.
func itemsOf(surfaces []surface.Surface, projects map[string]project.Project, folders phrase.Folders) []listItem {
	guests := map[string]surface.Surface{}
	for _, s := range surfaces {
		_, isTaken := guests[s.Pane]
		if s.Pane != "" && !isTaken && slices.ContainsFunc(surfaces, func(pane surface.Surface) bool { return pane.ID == s.Pane }) {
			guests[s.Pane] = s
		}
	}
	var items []listItem
	for _, s := range surfaces {
		if guests[s.Pane].ID == s.ID {
			continue
		}
		it := listItem{Surface: s, other: guests[s.ID], project: projects[s.ID], folders: folders}
		if own, ok := projects[it.other.ID]; ok {
			it.project = own
		}
		if it.other.ID != "" && leads(it.other, s) {
			it.Surface = it.other
			it.other = s
		}
		items = append(items, it)
	}
	return items
}

// leads reports whether an agent or an editor is a better view than its pane. An editor is best seen, and typed into, as it is drawn.
func leads(guest, pane surface.Surface) bool {
	if guest.Need() != "" || pane.Need() != "" {
		return pane.Need() == "" || guest.Need() == surface.NeedsAnswer && pane.Need() != surface.NeedsAnswer
	}
	return guest.Kind == surface.KindAgent
}

// projectsOf finds the project of each surface that has one, by id.
func projectsOf(surfaces []surface.Surface, index project.Index) map[string]project.Project {
	projects := map[string]project.Project{}
	for _, s := range surfaces {
		if found, ok := index.Of(s); ok && s.SpeaksForItself() {
			projects[s.ID] = found
		}
	}
	return projects
}

func (it listItem) has(id string) bool { return id != "" && (it.ID == id || it.other.ID == id) }

// views has one surface or two.
func (it listItem) views() []surface.Surface {
	if it.other.ID == "" {
		return []surface.Surface{it.Surface}
	}
	return []surface.Surface{it.Surface, it.other}
}

// pane is the terminal, if the item has one, and else its only surface.
func (it listItem) pane() surface.Surface {
	if it.other.Kind == surface.KindTerminal {
		return it.other
	}
	return it.Surface
}

func (it listItem) isAgent() bool {
	return it.Kind == surface.KindAgent || it.Phase == surface.InTurn || it.Phase == surface.BetweenTurns || it.Task != ""
}

// isQuietShell reports a terminal in which nothing goes on, and which the person has not named.
func (it listItem) isQuietShell() bool {
	if it.Kind != surface.KindTerminal || it.other.ID != "" {
		return false
	}
	return !it.SpeaksForItself() || it.Phase == surface.AtPrompt && it.Need() == "" && it.Problem == "" && len(it.Ports) == 0 && it.label() == ""
}

// name is the program, or the nearest thing to one.
func (it listItem) name() string {
	switch pane := it.pane(); {
	case it.Kind == scene.MissingChannel:
		return it.Title
	case it.Kind == surface.KindPage:
		return "page"
	case it.App == "action-tui" && !it.SpeaksForItself():
		return "cockpit"
	default:
		return cmp.Or(pane.Program, pane.App, pane.Title, pane.ID)
	}
}

// label is the name that the person gave the pane, or else its tmux window if the row does not have that word already.
func (it listItem) label() string {
	pane := it.pane()
	if pane.Name != "" {
		return pane.Name
	}
	if slices.Contains([]string{pane.App, it.name(), it.project.Name}, pane.WindowName) {
		return ""
	}
	return pane.WindowName
}

// address is a page's site, or the ports that a pane listens on.
func (it listItem) address() string {
	if parsed, err := url.Parse(it.URL); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	if it.Kind == surface.KindAgent {
		// Its port is for its own use.
		return ""
	}
	var ports []string
	for _, port := range it.pane().Ports {
		ports = append(ports, ":"+strconv.Itoa(port))
	}
	return strings.Join(ports, " ")
}

// folder leaves out what the project's name says already.
func (it listItem) folder() string {
	cwd := cmp.Or(it.Cwd, it.other.Cwd)
	if inside, err := filepath.Rel(it.project.Root, cwd); err == nil && it.project.Root != "" && filepath.IsLocal(inside) {
		return strings.TrimPrefix(inside+"/", "./")
	}
	return it.folders.Short(cwd)
}

// about is what an item that needs nothing is doing. It is empty where only its folder can be said.
func (it listItem) about() string {
	switch {
	case it.Kind == scene.MissingChannel:
		return it.App
	case !it.SpeaksForItself():
		return ""
	case it.Status == surface.StatusFailed:
		return it.note()
	case it.isAgent() && it.Status == surface.StatusWorking:
		return cmp.Or(it.task(), it.LastMessage)
	case it.isAgent():
		return cmp.Or(it.LastMessage, it.task())
	case it.other.Kind == surface.KindEditor:
		return withoutApp(it.other)
	case it.Phase == surface.AtPrompt:
		return cmp.Or(it.title(), it.LastCommand)
	default:
		return it.title()
	}
}

func (it listItem) task() string {
	if it.Kind == surface.KindAgent {
		return cmp.Or(it.Task, it.Title)
	}
	return it.Task
}

// title is empty if it only repeats the rest of the row, as the "user@host: folder" of a shell does.
func (it listItem) title() string {
	first, _, _ := strings.Cut(it.Title, " ")
	isPrompt := it.Kind == surface.KindTerminal && strings.Contains(first, "@")
	if isPrompt || slices.Contains([]string{it.name(), it.App, it.WindowName, it.Name}, it.Title) {
		return ""
	}
	return withoutApp(it.Surface)
}

// withoutApp is a title less the app's name, with which many end.
func withoutApp(s surface.Surface) string { return strings.TrimSuffix(s.Title, " - "+s.App) }

// note says why an item is in the queue.
func (it listItem) note() string {
	switch {
	case it.Status == surface.StatusWaiting:
		return cmp.Or(it.Question, it.task(), "Waits for an answer")
	case it.Status == surface.StatusFailed && it.Failure != "":
		return it.Failure
	case it.Status == surface.StatusFailed && it.ExitCode != nil:
		return cmp.Or(it.LastCommand, "A command") + " exited with " + strconv.Itoa(*it.ExitCode)
	case it.Status == surface.StatusFailed:
		return cmp.Or(it.LastCommand, "It") + " failed"
	case it.isAgent():
		return cmp.Or(it.LastMessage, it.task(), "Its turn has ended")
	case it.DurationMS >= 1000:
		return cmp.Or(it.LastCommand, "A command") + " finished in " + (time.Duration(it.DurationMS) * time.Millisecond).Round(time.Second).String()
	default:
		return cmp.Or(it.LastCommand, "A command") + " has finished"
	}
}

// state is what is unusual about an item, in words.
func (it listItem) state() string {
	switch {
	case it.Problem != "":
		return "no answer"
	case it.Errors != nil:
		return it.Errors.String()
	case len(it.Conditions) > 0:
		return string(it.Conditions[0])
	default:
		return ""
	}
}

// hasAge is false where nobody wonders how long it has been.
func (it listItem) hasAge() bool {
	return !it.Since.IsZero() && it.SpeaksForItself() && (it.Need() != "" || it.isAgent() || it.Status == surface.StatusWorking)
}

// words are all that a filter can match.
func (it listItem) words() string {
	changes := changesOf(it.project).String()
	words := []string{it.pane().Place, it.pane().WindowName, it.name(), it.label(), it.project.Name, it.project.Branch, it.address(), string(it.Need()), changes, it.state()}
	if it.Need() != "" {
		words = append(words, plain.Cut(it.note(), longestNote))
	}
	for _, s := range it.views() {
		words = append(words, s.App, s.Task, s.Title, s.Cwd, s.URL, string(s.Status), s.Question, s.Failure, s.LastCommand, plain.Cut(s.LastMessage, longestNote))
	}
	// A keyboard has no minus sign.
	return surface.FoldText(strings.ReplaceAll(strings.Join(words, " "), "−", "-"))
}
