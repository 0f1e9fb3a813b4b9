package tmux_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

// listProgram logs what it holds after every key. Its first argument says how it draws its list.
const listProgram = `
import os, re, sys, tty
style, log = sys.argv[1:]
names, ticked, at = [f"item{n}" for n in range(9)] if style == "scrolls" else ["lint", "test", "deploy"], set(), 0
tty.setraw(0)
while True:
    if style == "boxes":
        rows = [("❯" if i == at else " ") + ("◉ " if i in ticked else "◯ ") + name for i, name in enumerate(names)]
    elif style == "scrolls":
        rows = [("❯ " if i == at else "  ") + names[i] for i in range(max(at - 2, 0), min(max(at - 2, 0) + 5, 9))]
    else:
        # The colour looks like the mark, and is not.
        at = at or 1
        rows = ["  \033[44m lint \033[m   test    deploy"]
    os.write(1, "\r\n".join(["\033[?25l\033[H\033[2J? Which steps?", *rows]).encode())
    open(log, "w").write("open " + ",".join(names[i] for i in sorted(ticked)))
    for key in re.findall(rb"\x1b..|.", os.read(0, 99), re.S):
        at = max(0, min(len(names) - 1, at + key.endswith((b"B", b"C")) - key.endswith((b"A", b"D"))))
        ticked ^= {at} if key == b" " else set()
        if key == b"\r":
            open(log, "w").write("sent " + ",".join(names[i] for i in sorted(ticked or {at})))
            os.write(1, b"\033[H\033[2Jdone")
            os.read(0, 1)
`

func (r *rig) list(style string) (pane, log string) {
	r.t.Helper()
	log = filepath.Join(r.Dir, style)
	script := testrig.Write(r.t, filepath.Join(r.Dir, "list.py"), listProgram)
	pane = r.Pane(fmt.Sprint("exec ", testrig.Tool(r.t, "python3"), " ", script, " ", style, " ", log))
	r.becomes(pane, surface.StatusWaiting)
	return pane, log
}

func TestBoxesAreTickedAndNeverSubmitted(t *testing.T) {
	r := newRig(t)
	pane, log := r.list("boxes")
	for _, step := range []struct {
		verb         surface.Verb
		option, want string
	}{
		{surface.Click, "deploy", "deploy"}, {surface.Click, "deploy", "deploy"},
		{surface.Check, "lint", "lint,deploy"}, {surface.Uncheck, "deploy", "lint"},
	} {
		request := engine.Request{Scope: on(pane), Target: "option:" + step.option, Action: surface.Action{Verb: step.verb}}
		if result, err := r.engine.Act(r.context(), request); err != nil || result.Delivery != surface.Verified {
			t.Fatalf("%s %s: %+v, %v", step.verb, step.option, result, err)
		}
		testrig.Holds(t, log, "open "+step.want)
	}
	r.send(pane, pressing("enter"))
	testrig.Holds(t, log, "sent lint")
}

func TestAChoiceIsFollowedWhileItsListScrolls(t *testing.T) {
	r := newRig(t)
	pane, log := r.list("scrolls")
	if err := r.click(pane, "option:item4"); err != nil {
		t.Fatal(err)
	}
	testrig.Holds(t, log, "sent item4")
}

func TestAColourThatDoesNotMoveIsNotTakenForTheMark(t *testing.T) {
	r := newRig(t)
	pane, log := r.list("misleads")
	if err := r.click(pane, "option:lint"); surface.CodeOf(err) != surface.VerifyFailed {
		t.Errorf("the click gave %v", err)
	}
	testrig.Holds(t, log, "open ")
}

func TestRealDialogsAreAnswered(t *testing.T) {
	testrig.Tool(t, "whiptail")
	r := newRig(t)
	for i, c := range []struct{ dialog, option, want string }{
		{`--yesno Restart 10 50`, "No", "1"}, {`--yesno Restart 10 50`, "Yes", "0"},
		{`--menu Pick 14 50 4 a one b two c three`, "c*", "c0"},
		{`--radiolist Pick 14 50 4 a one on b two off`, "b*", "b0"},
	} {
		log := filepath.Join(r.Dir, fmt.Sprint("log", i))
		pane := r.Pane("whiptail " + c.dialog + " 2>" + log + "; printf $? >>" + log + "; exec cat")
		r.becomes(pane, surface.StatusWaiting)
		if err := r.click(pane, "option:"+c.option); err != nil {
			t.Fatalf("%s: %v\n%s", c.dialog, err, r.Screen(pane))
		}
		testrig.Holds(t, log, c.want)
	}
}
