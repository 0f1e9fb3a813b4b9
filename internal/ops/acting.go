package ops

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// actionArgs turn into a target and the arguments of a verb.
type actionArgs interface {
	action() (target string, action surface.Action, err error)
}

type targetArgs struct {
	Target string `json:"target" arg:"" help:"A ref or a selector, such as @e3 or button:Save."`
}

func (a *targetArgs) action() (string, surface.Action, error) { return a.Target, surface.Action{}, nil }

type fillArgs struct {
	Target string  `json:"target" arg:"" help:"The field or slider."`
	Text   *string `json:"text" arg:"" optional:"" help:"Its new value. Put -- before one that starts with a dash."`
	Stdin  bool    `json:"-" help:"Read the value from standard input, which keeps a secret out of the process list."`
}

func (a *fillArgs) prepare(call Call) error { return takeText(&a.Text, a.Stdin, call) }

func (a *fillArgs) action() (string, surface.Action, error) {
	return a.Target, surface.Action{Text: *a.Text}, nil
}

type typeArgs struct {
	Text   *string `json:"text" arg:"" optional:"" help:"The text, sent byte for byte. Put -- before one that starts with a dash."`
	Stdin  bool    `json:"-" help:"Read the text from standard input."`
	Target string  `json:"target,omitempty" name:"into" placeholder:"T" help:"The field. Default: the pane, or the window's focused field."`
	Enter  bool    `json:"enter,omitempty" help:"Submit the text with Enter."`
	Append bool    `json:"append,omitempty" help:"Add to a line that someone else has begun in a terminal."`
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
	Keys   []string `json:"keys" arg:"" name:"key" sep:"none" help:"Keys such as Enter, ctrl+c or C-c, in any letter case."`
	Target string   `json:"target,omitempty" name:"into" placeholder:"T" help:"The field. Default: the pane, or the window's focused field."`
	Append bool     `json:"append,omitempty" help:"Add to or submit a line that someone else has begun in a terminal."`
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
	Target  string   `json:"target" arg:"" help:"The combo box, list or tab list."`
	Option  *string  `json:"option,omitempty" kong:"-" help:"The option's whole name."`
	Options []string `json:"options,omitempty" arg:"" optional:"" name:"option" sep:"none" help:"The whole name of each option, where a list takes several."`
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
	Target    string  `json:"target" arg:"" help:"What to bring into view, or to scroll."`
	Direction string  `json:"direction,omitempty" arg:"" optional:"" help:"up, down, left, right, top or bottom. Default: bring the target into view."`
	Pages     float64 `json:"pages,omitempty" placeholder:"N" help:"How far. Default: 1."`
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
	Target string   `json:"target" arg:"" help:"The file input, or the button that asks for files."`
	Files  []string `json:"files" arg:"" name:"file" sep:"none" help:"The files to give it."`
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

type focusArgs struct{}

func (*focusArgs) action() (string, surface.Action, error) { return "", surface.Action{}, nil }

func actingOps() []Op {
	return []Op{
		act[clickArgs](surface.Click, "Click a target.", "click 'Production > button:Delete' -s Deploys", "click @e3",
			"click cell:notes.txt --double -s Files --allow pointer", "click --at 40,120 -s Paint --allow pointer"),
		act[hoverArgs](surface.Hover, "Rest the pointer on a target.", "hover button:Ship -s Deploys --allow pointer --stay"),
		act[dragArgs](surface.Drag, "Drag one target onto another.", "drag cell:notes.txt cell:Archive -s Files --allow pointer",
			"drag --at 10,10 --to 200,80 -s Paint --allow pointer"),
		act[fillArgs](surface.Fill, "Replace the value of a field or slider.", "fill textbox:Release v1.4 -s Deploys"),
		act[typeArgs](surface.Type, "Type text into a pane or a field.", "type -s tmux:%3 --enter 'make test'", "type -s tmux:%3 --stdin < prompt.md"),
		act[pressArgs](surface.Press, "Press named keys.", "press -s tmux:%3 ctrl+c", "press -s tmux:%3 Down Down Enter"),
		act[selectArgs](surface.Select, "Choose an option of a combo box, or several of a list.", "select combobox:City London -s Trip", "select listbox:Tags red blue -s Trip"),
		act[targetArgs](surface.Check, "Turn a checkbox or switch on.", "check 'Notify team' -s Deploys"),
		act[targetArgs](surface.Uncheck, "Turn a checkbox or switch off.", "uncheck 'Notify team' -s Deploys"),
		act[scrollArgs](surface.Scroll, "Bring a target into view, or scroll it.", "scroll cell:notes.txt -s Files", "scroll table: down -s Files", "scroll document: bottom"),
		act[uploadArgs](surface.Upload, "Give files to a page's file input or upload button.", "upload Avatar ./me.png"),
		chooseOp(),
		runOp(),
		act[focusArgs](surface.Focus, "Go to a surface. This takes the focus.", "focus -s tmux:%3 --allow focus"),
	}
}

func act[A any, P interface {
	*A
	actionArgs
}](verb surface.Verb, summary string, examples ...string) Op {
	request := func(call Call, args *A) (engine.Request, error) {
		target, action, err := P(args).action()
		if err != nil {
			return engine.Request{}, err
		}
		action.Verb = verb
		request := call.Request(target, action)
		if drag, ok := any(args).(*dragArgs); ok {
			request.Destination = drag.Destination
		}
		return request, request.Validate()
	}
	op := Define(Spec{Name: string(verb), Summary: summary, Examples: examples, Effect: Acts, Verifies: true},
		func(ctx context.Context, call Call, args *A) (*engine.Result, error) {
			request, err := request(call, args)
			if err != nil {
				return nil, err
			}
			return call.Engine.Act(ctx, request)
		}, func(w io.Writer, result *engine.Result) { WriteResult(w, verb, result) })
	op.Harmless = verb.Info().Harmless
	op.check = func(call Call, args any) error {
		_, err := request(call, args.(*A))
		return err
	}
	return op
}

// Request returns an action as the engine takes it.
func (c Call) Request(target string, action surface.Action) engine.Request {
	// Op.Run has refused unknown risks already.
	allow, _ := c.risks()
	return engine.Request{
		Scope: c.Scope(), Action: action, Target: target, Allow: allow, Ask: c.asking, Confined: c.Confined,
		DryRun: c.DryRun, Vision: c.visionCheck, Trace: c.Tracing(),
	}
}
