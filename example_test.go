package action_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// openOnSample opens an engine with a home of its own, and a window that exists only in memory.
func openOnSample() (e *action.Engine, closeIt func()) {
	home, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	sample := fake.New()
	sample.Window("Deploys",
		fake.Node("group", "Staging", fake.Node("button", "Delete")),
		fake.Node("group", "Production", fake.Node("button", "Delete")),
		fake.Node("textbox", "Release"))
	if e, err = action.Open(action.WithHome(home), action.WithAdapters(sample)); err != nil {
		log.Fatal(err)
	}
	return e, func() { _ = e.Close(); _ = os.RemoveAll(home) }
}

// With no options, Open reaches the person's own panes, windows and tabs.
func ExampleOpen() {
	e, err := action.Open()
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	for _, s := range e.Surfaces(context.Background()).Surfaces {
		fmt.Println(s.ID, s.Title)
	}
}

// Take a snapshot, and act on one of its refs.
func Example() {
	e, closeIt := openOnSample() // In your program: action.Open()
	defer closeIt()
	ctx := context.Background()

	snapshot, err := e.Snapshot(ctx, engine.Scope{Surface: "fake:Deploys"}, engine.SnapshotOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for node := range snapshot.Tree.All() {
		if node.Takes(surface.Fill) {
			result, err := e.Act(ctx, engine.Request{Target: node.Ref, Action: surface.Action{Verb: surface.Fill, Text: "v1.4"}})
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf("%s: %s, %s\n", node.Name, result.Delivery, result.Verification.Detail)
		}
	}
	// Output: Release: verified, the value reads back
}

// The engine never guesses, and an error says whether anything was delivered.
func Example_ambiguous() {
	e, closeIt := openOnSample() // In your program: action.Open()
	defer closeIt()

	_, err := e.Act(context.Background(), engine.Request{
		Scope: engine.Scope{Surface: "fake:Deploys"}, Target: "Delete", Action: surface.Action{Verb: surface.Click},
	})
	failure := surface.AsError(err)
	fmt.Println(failure.Code, failure.Delivery)
	for _, candidate := range failure.Details["candidates"].([]surface.Candidate) {
		fmt.Println(candidate.Selector)
	}
	// Output:
	// AMBIGUOUS_TARGET not_delivered
	// group:Staging > button:Delete
	// group:Production > button:Delete
}

// Search with a test of your own, and get refs for what it picks.
func ExampleEngine_Scan() {
	e, closeIt := openOnSample() // In your program: action.Open()
	defer closeIt()
	ctx := context.Background()

	var emptyFields []engine.Match
	e.Scan(ctx, surface.ObserveOptions{}, func(view *engine.View) {
		for node := range view.Tree.All() {
			if node.Takes(surface.Fill) && node.Value == "" {
				emptyFields = append(emptyFields, view.Pick(node))
			}
		}
	})
	candidates, err := e.Keep(engine.Scope{}, emptyFields)
	if err != nil {
		log.Fatal(err)
	}
	for _, candidate := range candidates {
		fmt.Println(candidate.Surface, candidate.Selector)
	}
	// Output: fake:Deploys textbox:Release
}

// Keep a display of your own up to date.
func ExampleEngine_Follow() {
	e, closeIt := openOnSample() // In your program: action.Open()
	defer closeIt()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()

	e.Follow(ctx, "fake:Deploys", surface.ObserveOptions{}, func(view *engine.View, err error) {
		if err == nil {
			buttons, _ := view.Match("button:Delete")
			fmt.Println(len(buttons), "can be deleted")
		}
		stop()
	})
	// Output: 2 can be deleted
}

// Narrow what a request may do, before handing its target to code that you do not trust.
func Example_grant() {
	e, closeIt := openOnSample() // In your program: action.Open()
	defer closeIt()

	_, act := engine.CapabilitiesFor(surface.KindWindow)
	grant := &engine.Grant{
		Holder: "the form filler", Covers: func(s surface.Surface) bool { return s.Title == "Deploys" },
		Capabilities: []engine.Capability{act}, Verbs: []surface.Verb{surface.Fill},
	}
	_, err := e.Act(context.Background(), engine.Request{
		Scope: engine.Scope{Surface: "fake:Deploys", Grant: grant}, Target: "Staging > Delete", Action: surface.Action{Verb: surface.Click},
	})
	fmt.Println(surface.CodeOf(err))
	// Output: POLICY_DENIED
}

func ExampleEngine_Call() {
	e, closeIt := openOnSample() // In your program: action.Open()
	defer closeIt()
	ctx := context.Background()

	if _, err := e.Call(ctx, "fill", []byte(`{"surface": "fake:Deploys", "target": "Release", "text": "v1.4"}`)); err != nil {
		log.Fatal(err)
	}
	envelope, _ := e.Call(ctx, "read", []byte(`{"surface": "fake:Deploys", "target": "Release"}`))
	fmt.Println(string(envelope))
	// Output: {"version":1,"ok":true,"command":"read","data":{"text":"v1.4"}}
}
