// Command switchboard registers an adapter of its own, and acts through it. See docs/adapters.md.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/surface"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	home, err := os.MkdirTemp("", "switchboard")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(home) }()

	panel := &board{parts: []part{
		{key: "restart-staging", label: "Restart", section: "Staging"},
		{key: "restart-production", label: "Restart", section: "Production"},
	}}
	e, err := action.Open(action.WithHome(home), action.WithAdapters(adapter{panel}))
	if err != nil {
		return err
	}
	defer e.Close()

	for _, target := range []string{"Restart", "Staging > Restart"} {
		result, err := e.Act(ctx, engine.Request{Scope: engine.Scope{Surface: boardID}, Target: target, Action: surface.Action{Verb: surface.Click}})
		if err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(result.Delivery, "to", result.Target.Selector)
		}
	}
	fmt.Println("pressed:", panel.pressed)
	return nil
}
