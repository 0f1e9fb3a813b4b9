//go:build linux || darwin

package task_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/app"
	"github.com/action-tui/action/internal/ops"
	"github.com/action-tui/action/internal/testrig"
	"github.com/action-tui/action/surface"
)

func TestInChromium(t *testing.T) {
	binary, example := testrig.Binary(t), filepath.Join(t.TempDir(), "trip")
	if output, err := exec.Command("go", "build", "-o", example, filepath.Join(testrig.Root(), "examples/trip")).CombinedOutput(); err != nil {
		t.Fatalf("%s", output)
	}
	home, other := newSite(t), newSite(t)
	tmux := testrig.StartTmux(t, "ACTION_BROWSER="+testrig.Chromium(t), "MODEL_KEY="+modelKey)
	for _, entry := range append([]string{"DISPLAY=", "WAYLAND_DISPLAY=", "ACTION_SESSION="}, tmux.Env...) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	home.setUpModel(t, os.Getenv("ACTION_HOME"))
	e, err := action.Open(action.WithExecutable(binary))
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	person := testrig.CLI{T: t, Env: tmux.Env}
	person.OK(nil, "browser", "open", home.page("own", "<title>Own</title>"), "--timeout=60s")
	defer person.Run("browser", "close")
	// Every ending leaves the person's own tab, and no other.
	scenario := func(name string, test func(t *testing.T, cli testrig.CLI)) {
		t.Run(name, func(t *testing.T) {
			cli := testrig.CLI{T: t, Env: tmux.Env}
			test(t, cli)
			other.received(t)
			if tabs := cli.Run("browser", "close", "--dry-run").Stdout; strings.Count(tabs, "page:") != 1 || cli.Run("snapshot").Code != 0 {
				t.Errorf("the tabs are %q", tabs)
			}
		})
	}
	chooserScenarios(t, scenario, home, tmux, binary, example)
	originScenarios(scenario, e, home, other)
}

type runScenario func(name string, test func(t *testing.T, cli testrig.CLI))

func chooserScenarios(t *testing.T, scenario runScenario, home *site, tmux *testrig.Tmux, binary, example string) {
	trip := tripFile(t, fmt.Sprintf(`"page": {"url": "%s/trip.html"}`, home.URL))
	drafted := func(t *testing.T) {
		t.Helper()
		home.received(t, "input traveler", "input city", "input flexible", "click Prepare draft", draft)
	}
	scenario("a Go program", func(t *testing.T, _ testrig.CLI) {
		program := exec.Command(example, home.URL+"/trip.html")
		program.Env = append(slices.Clone(tmux.Env), "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
		if output, err := program.CombinedOutput(); err != nil || string(output) != strings.Join(tripSteps, "\n")+"\ndone\n" {
			t.Errorf("%v: %s", err, output)
		}
		drafted(t)
	})
	scenario("a model", func(t *testing.T, cli testrig.CLI) {
		trace := filepath.Join(t.TempDir(), "trace")
		exit := cli.Run("task", "run", trip, "--chooser=model", "--trace", trace)
		drafted(t)
		traced := testrig.Contents(trace)
		if said := fmt.Sprint(exit, traced); exit.Code != 0 || strings.Contains(said, "Mira") || strings.Contains(said, modelKey) || !strings.Contains(traced, `"fill"`) {
			t.Error(said)
		}
		home.change(func() {
			if _, choices, _ := strings.Cut(home.prompts[0], `"choices"`); strings.Contains(home.prompts[0], "Mira") || strings.Count(choices, ". ") != 5 {
				t.Errorf("the model received %s", home.prompts[0])
			}
		})
	})
	scenario("a confined caller", func(t *testing.T, _ testrig.CLI) {
		wired, err := app.Open(app.Options{Executable: func() (string, error) { return binary, nil }})
		if err != nil {
			t.Fatal(err)
		}
		defer wired.Close()
		for _, more := range []string{`, "allow": ["focus"]`, `, "trace_text": true`, ``} {
			call := wired.Call(ops.Common{})
			call.Confined = true
			reply := ops.Invoke(t.Context(), ops.Operations(), call, "task_run", fmt.Appendf(nil, `{"file": %q, "chooser": "model"%s}`, trip, more))
			if reply.OK != (more == "") || !reply.OK && reply.Error.Code != surface.PolicyDenied {
				t.Errorf("%s: %v", more, reply.Error)
			}
		}
		drafted(t)
	})
	scenario("a model that gives more than an index", func(t *testing.T, cli testrig.CLI) {
		for _, answer := range []string{"done", "0", "99", `1 with the text "` + modelKey + `"`} {
			home.change(func() { home.answer = answer })
			if failure := cli.Refused(surface.ActionFailed, "task", "run", trip, "--chooser=model"); strings.Contains(fmt.Sprint(*failure), modelKey) {
				t.Error(*failure)
			}
		}
		home.received(t)
	})
	scenario("the person", func(t *testing.T, cli testrig.CLI) {
		cli.Refused(surface.ActionFailed, "task", "run", trip)
		cockpit := tmux.Pane(testrig.Quote(binary))
		tmux.Shows(cockpit, "Own")
		start := func() *exec.Cmd {
			command := exec.Command(binary, "task", "run", trip)
			if command.Env = tmux.Env; command.Start() != nil {
				t.Fatal("it did not start")
			}
			tmux.Shows(cockpit, "Choose step 1")
			return command
		}
		command := start()
		chooseTripSteps(t, tmux, cockpit)
		if err := command.Wait(); err != nil {
			t.Error(err)
		}
		drafted(t)
		command = start()
		if _ = command.Process.Signal(os.Interrupt); command.Wait() == nil {
			t.Error("an interrupted task succeeded")
		}
		tmux.Run("kill-pane", "-t", cockpit)
	})
	scenario("the manual", func(t *testing.T, _ testrig.CLI) {
		testrig.Example(t, "docs/tasks.md", "authorize").IsIn(testrig.Contents(filepath.Join(testrig.Root(), "examples/trip/trip.json")))
		example, cockpit := testrig.Example(t, "docs/tasks.md", "task run"), tmux.Pane(testrig.Quote(binary))
		tmux.Shows(cockpit, "Own")
		var running sync.WaitGroup
		defer running.Wait()
		defer tmux.Run("kill-pane", "-t", cockpit)
		running.Go(func() { example.Run(tmux.Env, testrig.Root()) })
		chooseTripSteps(t, tmux, cockpit)
		running.Wait()
	})
}

// chooseTripSteps is the person at the cockpit.
func chooseTripSteps(t *testing.T, tmux *testrig.Tmux, cockpit string) {
	for i, step := range tripSteps {
		tmux.Shows(cockpit, "Choose step "+strconv.Itoa(i+1))
		testrig.Until(t, "the keys to work", func() bool { return !strings.Contains(tmux.Screen(cockpit), "read first") })
		screen := tmux.Screen(cockpit)
		before := strings.Fields(screen[:strings.LastIndex(screen, step)])
		tmux.Run("send-keys", "-t", cockpit, before[len(before)-1])
	}
}

func originScenarios(scenario runScenario, e *action.Engine, home, other *site) {
	on := func(url string, choose task.Chooser) task.Task {
		job := endless()
		job.Page, job.Choose = &task.Page{URL: url}, choose
		return job
	}

	scenario("frames, links and declared purposes", func(t *testing.T, _ testrig.CLI) {
		url := home.page("mixed", fmt.Sprintf(`<input aria-label=Number autocomplete=cc-number value=4111><input aria-label=Code autocomplete=one-time-code>
			<input aria-label=Door type=password><select aria-label=Month autocomplete=cc-exp-month><option>1<option>2</select>
			<a href=/own>Near</a> <a href=%q>Far</a><iframe src=%q></iframe><iframe src=%q></iframe><iframe src=%q></iframe><iframe srcdoc="<button>Inline</button>"></iframe>`,
			other.URL, home.page("inner", "<button>Ours</button>"), other.page("inner", "<button>Theirs</button>"), home.page("moved", other.URL+"/inner")))
		near, theirs := []string{`click link "Near"`, `click button "Ours" in "frame"`, `click button "Inline" in "frame"`}, `click button "Theirs" in "frame"`
		for _, origins := range [][]string{nil, {home.URL, other.URL}} {
			var got []string
			var text string
			job := on(url, firstOffer(&got, &text))
			job.Page.Origins = origins
			_, _ = e.RunTask(t.Context(), job)
			want := near
			if origins != nil {
				want = []string{near[0], `click link "Far"`, near[1], theirs, theirs, near[2]}
			}
			if diff := cmp.Diff(want, got); diff != "" || strings.Contains(text, "Theirs") != (origins != nil) || strings.Contains(text, "4111") {
				t.Errorf("%v: %s\nthe text is %q", origins, diff, text)
			}
		}
	})
	scenario("a redirect to another origin", func(t *testing.T, _ testrig.CLI) {
		job := on(home.page("away", other.URL+"/trip.html"), meanwhile(func() {}))
		job.Verify = func(context.Context, task.State) (bool, error) { return true, nil }
		if result, err := e.RunTask(t.Context(), job); result.Ending != task.Refused {
			t.Error(result, err)
		}
	})
	for mover, ending := range map[string]task.Ending{"top": task.Refused, "frames[0]": task.Declined} {
		scenario(mover+" leaves while the chooser thinks", func(t *testing.T, _ testrig.CLI) {
			form := `<input id=field aria-label=Name>`
			away := other.page("form", form+"Arrived")
			url := home.page("leaves", fmt.Sprintf(`<iframe src=%q></iframe><button onclick="%s.location = '%s'">Go</button>`, home.page("form", form), mover, away))
			result, err := e.RunTask(t.Context(), on(url, func(ctx context.Context, offer task.Offer) (int, error) {
				return meanwhile(func() {
					tab := engine.Scope{Surface: offer.State.View.Surface.ID}
					ctx, cancel := context.WithTimeout(ctx, testrig.Timeout)
					defer cancel()
					_, _ = e.Act(ctx, engine.Request{Scope: tab, Target: "Go", Action: surface.Action{Verb: surface.Click}})
					if _, err := e.Wait(ctx, tab, engine.Condition{Text: "Arrived"}); err != nil || offer.Choices[0].Verb != surface.Fill {
						t.Error(err, offer.Choices)
					}
				})(ctx, offer)
			}))
			if home.received(t, "click Go"); result.Ending != ending {
				t.Error(result, err)
			}
		})
	}
	scenario("a rich editor with a live preview", func(t *testing.T, _ testrig.CLI) {
		job := on(home.page("rich", `<div id=c contenteditable aria-label=Comment oninput="p.textContent = document.title = c.textContent"></div><p id=p></p>
			<button onclick="o.textContent = c.textContent">Post</button><p id=o></p>`), endless().Choose)
		job.Verify = func(_ context.Context, state task.State) (bool, error) {
			return strings.Contains(state.Text, "Mira"), nil
		}
		if _, err := e.RunTask(t.Context(), job); err != nil {
			t.Error(err)
		}
		home.received(t, "input c", "click Post")
	})
	scenario("a dialog", func(t *testing.T, _ testrig.CLI) {
		result, err := e.RunTask(t.Context(), on(home.page("asks", `<button onclick="confirm('Sure?') && tell('yes')">Send</button>`), meanwhile(func() {})))
		if result.Ending != task.Blocked || surface.CodeOf(err) != surface.DialogOpen {
			t.Error(result, err)
		}
	})
}
