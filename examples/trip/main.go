//go:build linux || darwin

// Trip runs a browser task whose verifier, authorizer and chooser are Go functions.
//
//	go run ./examples/trip "file://$PWD/examples/trip/trip.html"
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/action-tui/action"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/surface"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: trip URL")
	}
	if err := prepareDraft(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func prepareDraft(url string) error {
	// An interrupted task still closes its tab.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	e, err := action.Open()
	if err != nil {
		return err
	}
	defer e.Close()
	result, err := e.RunTask(ctx, task.Task{
		Goal:   "Prepare a draft for a trip to London, with flexible dates",
		Page:   &task.Page{URL: url},
		Values: map[string]string{"traveler_name": "Mira"},
		Verify: func(_ context.Context, state task.State) (bool, error) {
			return strings.Contains(state.Text, "Draft ready: Mira | London | flexible=true"), nil
		},
		Authorize: func(_ context.Context, _ task.State, click task.Choice) bool {
			return click.Label == "Flexible dates" || click.Label == "Prepare draft"
		},
		// What is already so is not offered, so the first choice that suits is the next step.
		Choose: func(_ context.Context, offer task.Offer) (int, error) {
			return slices.IndexFunc(offer.Choices, func(c task.Choice) bool {
				return c.Verb == surface.Fill || c.Option == "London" || c.Verb == surface.Click && !c.Checked
			}), nil
		},
	})
	for _, step := range result.Steps {
		fmt.Println(step.Choice)
	}
	fmt.Println(result.Ending)
	return err
}
