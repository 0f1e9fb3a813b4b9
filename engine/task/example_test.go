package task_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/action-tui/action/engine"
	"github.com/action-tui/action/engine/task"
	"github.com/action-tui/action/internal/testrig/fake"
	"github.com/action-tui/action/surface"
)

// A task on a window that exists only in memory. The program in examples/trip runs one in a browser, from action.Open.
func Example() {
	state, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(state) }()
	sample := fake.New()
	sample.Window("Trip", fake.Node("textbox", "Traveler name"), fake.Node("textbox", "Card number"), fake.Node("button", "Pay"))
	host := task.Host{Engine: engine.New(engine.Options{Adapters: []surface.Adapter{sample}, StateDir: state})}

	result, err := task.Run(context.Background(), host, task.Task{
		Goal:   "Enter the traveler",
		Window: &task.Window{Title: "Trip"},
		Values: map[string]string{"traveler_name": "Mira"},
		Verify: func(_ context.Context, state task.State) (bool, error) {
			fields, err := state.View.Match("textbox:Traveler name")
			return len(fields) == 1 && fields[0].Value == "Mira", err
		},
		Choose: func(_ context.Context, offer task.Offer) (int, error) {
			fmt.Println(offer.Choices)
			return 0, nil
		},
	})
	fmt.Println(result.Ending, err)
	// Output:
	// [fill textbox "Traveler name" with traveler_name]
	// done <nil>
}
