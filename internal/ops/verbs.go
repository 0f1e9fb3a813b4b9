package ops

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

// verbOps declares the command of each verb in surface.Verbs. Those with a Group are in browserOps and editorOps.
func verbOps() []Op {
	return []Op{
		verbOp[clickArgs](surface.Click, "Click a target.", "click 'Production > button:Delete' -s Deploys", "click @e3",
			"click cell:notes.txt --double -s Files --allow pointer", "click --at 40,120 -s Paint --allow pointer"),
		verbOp[hoverArgs](surface.Hover, "Rest the pointer on a target.", "hover button:Ship -s Deploys --allow pointer --stay"),
		verbOp[dragArgs](surface.Drag, "Drag one target onto another.", "drag cell:notes.txt cell:Archive -s Files --allow pointer",
			"drag --at 10,10 --to 200,80 -s Paint --allow pointer"),
		verbOp[fillArgs](surface.Fill, "Replace the value of a field or slider.", "fill textbox:Release v1.4 -s Deploys"),
		verbOp[typeArgs](surface.Type, "Type text into a pane or a field.", "type -s tmux:%3 --enter 'make test'", "type -s tmux:%3 --stdin < prompt.md"),
		verbOp[pressArgs](surface.Press, "Press named keys.", "press -s tmux:%3 ctrl+c", "press -s tmux:%3 Down Down Enter"),
		verbOp[selectArgs](surface.Select, "Choose an option of a combo box, or several of a list.", "select combobox:City London -s Trip", "select listbox:Tags red blue -s Trip"),
		verbOp[targetArgs](surface.Check, "Turn a checkbox or switch on.", "check 'Notify team' -s Deploys"),
		verbOp[targetArgs](surface.Uncheck, "Turn a checkbox or switch off.", "uncheck 'Notify team' -s Deploys"),
		verbOp[scrollArgs](surface.Scroll, "Bring a target into view, or scroll it.", "scroll cell:notes.txt -s Files", "scroll table: down -s Files", "scroll document: bottom"),
		verbOp[uploadArgs](surface.Upload, "Give files to a page's file input or upload button.", "upload Avatar ./me.png"),
		// Choosing takes several steps, and each waits for the app.
		verbOp[chooseArgs](surface.Choose, "Open or save a path in a file dialog, or go to it in a file manager.",
			"choose ~/notes.txt -s 'Open File'", "choose report.pdf --overwrite -s 'Save As'").withTimeout(10 * time.Second),
		runOp(),
		verbOp[noArgs](surface.Focus, "Go to a surface. This takes the focus.", "focus -s tmux:%3 --allow focus"),
	}
}

// verbArgs are a command's arguments, which it turns into a target and the details of an action.
type verbArgs[A any] interface {
	*A
	action() (target string, action surface.Action, err error)
}

// verbOp declares the command that does a verb once, with the arguments A.
func verbOp[A any, P verbArgs[A]](verb surface.Verb, summary string, examples ...string) Op {
	request := func(call Call, args *A) (engine.Request, error) {
		target, action, err := P(args).action()
		if err != nil {
			return engine.Request{}, err
		}
		action.Verb = verb
		request := call.request(target, action)
		if drag, ok := any(args).(*dragArgs); ok {
			request.Destination = drag.Destination
		}
		return request, request.Validate()
	}
	run := func(ctx context.Context, call Call, args *A) (*engine.Result, error) {
		request, err := request(call, args)
		if err != nil {
			return nil, err
		}
		return call.Engine.Act(ctx, request)
	}
	op := Define(verbSpec(verb, summary, examples...), run, resultWriter(verb))
	op.check = func(call Call, args any) error {
		_, err := request(call, args.(*A))
		return err
	}
	return op
}

// verbSpec takes all that it can from the verb's row of the table.
func verbSpec(verb surface.Verb, summary string, examples ...string) Spec {
	family, _, _ := strings.Cut(verb.Info().Group, " ")
	return Spec{
		Name: verb.CommandName(), Summary: summary, Examples: examples, Group: verbGroups[family],
		Effect: Acts, Verifies: true, Harmless: verb.Info().Harmless,
	}
}

// verbGroups gives the heading for the first word of a verb's command.
var verbGroups = map[string]string{"browser": browserGroup, "editor": editorGroup}

func resultWriter(verb surface.Verb) func(io.Writer, *engine.Result) {
	return func(w io.Writer, result *engine.Result) { writeResult(w, verb, result) }
}
