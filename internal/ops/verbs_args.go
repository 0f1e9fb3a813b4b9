package ops

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

type targetArgs struct {
	Target string `json:"target" arg:"" help:"A ref or a selector, such as @e3 or button:Save." brief:""`
}

func (a *targetArgs) action() (string, surface.Action, error) { return a.Target, surface.Action{}, nil }

type fillArgs struct {
	Target string  `json:"target" arg:"" help:"The field or slider." brief:""`
	Text   *string `json:"text" arg:"" optional:"" help:"Its new value. Put -- before one that starts with a dash." brief:""`
	Stdin  bool    `json:"-" help:"Read the value from standard input, which keeps a secret out of the process list."`
}

func (a *fillArgs) prepare(call Call) error { return takeText(&a.Text, a.Stdin, call) }

func (a *fillArgs) action() (string, surface.Action, error) {
	return a.Target, surface.Action{Text: *a.Text}, nil
}

type typeArgs struct {
	Text   *string `json:"text" arg:"" optional:"" help:"The text, sent byte for byte. Put -- before one that starts with a dash." brief:""`
	Stdin  bool    `json:"-" help:"Read the text from standard input."`
	Target string  `json:"target,omitempty" name:"into" placeholder:"T" help:"The field. Default: the pane, or the window's focused field." brief:"Default: the pane or focused field."`
	Enter  bool    `json:"enter,omitempty" help:"Submit the text with Enter." brief:"Then press Enter."`
	Append bool    `json:"append,omitempty" help:"Add to a line that someone else has begun in a terminal." brief:"Join a line that someone else began."`
}

func (a *typeArgs) prepare(call Call) error { return takeText(&a.Text, a.Stdin, call) }

func (a *typeArgs) action() (string, surface.Action, error) {
	return a.Target, surface.Action{Text: *a.Text, Enter: a.Enter, Append: a.Append}, nil
}

func takeText(text **string, fromStdin bool, call Call) error {
	switch {
	case fromStdin && *text != nil:
		return surface.Errorf(surface.InvalidArgs, "give the text or --stdin, not both")
	case fromStdin:
		// One byte more than the limit is enough for the engine to refuse it.
		data, err := io.ReadAll(io.LimitReader(call.Stdin, engine.MaxText+1))
		if err != nil {
			return surface.Errorf(surface.InvalidArgs, "cannot read standard input: %v", err)
		}
		*text = new(string(data))
	case *text == nil:
		return surface.Errorf(surface.InvalidArgs, "the text is missing").Suggest("Give it as an argument, or use --stdin.")
	}
	return nil
}

type pressArgs struct {
	Keys   []string `json:"keys" arg:"" name:"key" sep:"none" help:"Keys such as Enter, ctrl+c or C-c, in any letter case." brief:"Such as Enter or ctrl+c."`
	Target string   `json:"target,omitempty" name:"into" placeholder:"T" help:"The field. Default: the pane, or the window's focused field." brief:"Default: the pane or focused field."`
	Append bool     `json:"append,omitempty" help:"Add to or submit a line that someone else has begun in a terminal." brief:"Join a line that someone else began."`
}

func (a *pressArgs) action() (string, surface.Action, error) {
	action := surface.Action{Append: a.Append}
	for _, name := range a.Keys {
		key, err := surface.ParseKey(name)
		if err != nil {
			return "", action, err
		}
		action.Keys = append(action.Keys, key)
	}
	return a.Target, action, nil
}

type selectArgs struct {
	Target  string   `json:"target" arg:"" help:"The combo box, list or tab list." brief:""`
	Option  *string  `json:"option,omitempty" kong:"-" help:"The option's whole name." brief:"Its whole name."`
	Options []string `json:"options,omitempty" arg:"" optional:"" name:"option" sep:"none" help:"The whole name of each option, where a list takes several." brief:""`
}

func (a *selectArgs) action() (string, surface.Action, error) {
	options := a.Options
	if a.Option != nil {
		options = slices.Concat([]string{*a.Option}, options)
	}
	if len(options) == 0 {
		return "", surface.Action{}, surface.Errorf(surface.InvalidArgs, "select needs an option").With("field", "option")
	}
	return a.Target, surface.Action{Text: options[0], MoreOptions: options[1:]}, nil
}

type scrollArgs struct {
	Target    string  `json:"target" arg:"" help:"What to bring into view, or to scroll." brief:""`
	Direction string  `json:"direction,omitempty" arg:"" optional:"" help:"up, down, left, right, top or bottom. Default: bring the target into view." brief:"up, down, left, right, top or bottom."`
	Pages     float64 `json:"pages,omitempty" placeholder:"N" help:"How far. Default: 1." brief:""`
}

func (a *scrollArgs) action() (string, surface.Action, error) {
	direction := surface.Direction(strings.ToLower(a.Direction))
	known := []surface.Direction{surface.IntoView, surface.Up, surface.Down, surface.Left, surface.Right, surface.Top, surface.Bottom}
	if !slices.Contains(known, direction) {
		return "", surface.Action{}, surface.Errorf(surface.InvalidArgs, "%q is not a direction", a.Direction).
			Suggest("Use up, down, left, right, top or bottom.")
	}
	return a.Target, surface.Action{Direction: direction, Pages: a.Pages}, nil
}

type uploadArgs struct {
	Target string   `json:"target" arg:"" help:"The file input, or the button that asks for files." brief:""`
	Files  []string `json:"files" arg:"" name:"file" sep:"none" help:"The files to give it." brief:"Paths."`
}

func (a *uploadArgs) action() (string, surface.Action, error) {
	var action surface.Action
	for _, file := range a.Files {
		path, err := filepath.Abs(file)
		if err != nil {
			return "", action, surface.Errorf(surface.InvalidArgs, "cannot find %q: %v", file, err)
		}
		action.Files = append(action.Files, path)
	}
	return a.Target, action, nil
}

type chooseArgs struct {
	Path      string `json:"path" arg:"" help:"The file or folder. A relative path starts at the working folder." brief:""`
	Overwrite bool   `json:"overwrite,omitempty" help:"In a save dialog, replace the file if it exists." brief:""`
}

func (a *chooseArgs) action() (string, surface.Action, error) {
	return "", surface.Action{Text: a.Path, Overwrite: a.Overwrite}, nil
}

type gotoArgs struct {
	URL string `json:"url" arg:"" help:"An address, or the path of a file." brief:"A URL or a file's path."`
}

func (a *gotoArgs) action() (string, surface.Action, error) {
	return "", surface.Action{Text: a.URL}, nil
}

type acceptArgs struct {
	Text *string `json:"text,omitempty" arg:"" optional:"" help:"The answer to a prompt. Default: the one that the page suggests." brief:"The answer to a prompt."`
}

func (a *acceptArgs) action() (string, surface.Action, error) {
	if a.Text == nil {
		return "", surface.Action{}, nil
	}
	return "", surface.Action{Text: *a.Text, EmptyAnswer: *a.Text == ""}, nil
}

type noArgs struct{}

func (*noArgs) action() (string, surface.Action, error) { return "", surface.Action{}, nil }
