// Package osascript runs constant JavaScript files against scriptable Mac apps.
//
// A script defines handle(app, request, commit), as osascript.d.ts describes.
// The request is one JSON value, which travels on stdin because it may hold a
// secret and every user can read a command line.
package osascript

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/action-tui/action/surface"
)

//go:embed run.js
var runner string

// App is one scriptable app. No script ever launches it, or runs before the person has allowed that.
type App struct {
	// Name is for people, Bundle is the bundle id, and Process the executable's name.
	Name, Bundle, Process string
	// Program replaces /usr/bin/osascript. Its apps need not be processes here, so it alone says whether they run.
	Program string
}

// Running asks the kernel, and starts nothing.
func (a App) Running() bool {
	if a.Program != "" {
		return true
	}
	pid, err := processNamed(a.Process)
	// Without an answer the script's own check decides.
	return pid != 0 || err != nil
}

// PID returns the app's process, or zero if none is known.
func (a App) PID() int {
	pid, _ := processNamed(a.Process)
	return pid
}

// Read runs a script that changes nothing, and decodes what it returns into result.
func (a App) Read(ctx context.Context, script string, request, result any) error {
	return a.run(ctx, script, request, result, surface.NotDelivered)
}

// Write runs a script that delivers something. A failure is Uncertain unless
// the script itself reports that it had not reached its commit.
func (a App) Write(ctx context.Context, script string, request, result any) error {
	return a.run(ctx, script, request, result, surface.Uncertain)
}

// run reports ifNoAnswer as the delivery when the script started and gave no answer.
func (a App) run(ctx context.Context, script string, request, result any, ifNoAnswer surface.Delivery) error {
	if !a.Running() {
		return a.notRunning()
	}
	if err := a.Permitted(ctx); err != nil {
		return err
	}
	call, err := json.Marshal(map[string]any{"bundle": a.Bundle, "request": request})
	if err != nil {
		return surface.AsError(err)
	}
	var out strings.Builder
	command := exec.CommandContext(ctx, cmp.Or(a.Program, "/usr/bin/osascript"), "-l", "JavaScript", "-")
	command.Stdin = strings.NewReader("const call = " + literal(string(call)) + ";\n" + runner + script)
	command.Stdout = &out
	command.WaitDelay = 50 * time.Millisecond
	if err := command.Start(); err != nil && ctx.Err() != nil {
		return surface.AsError(ctx.Err())
	} else if err != nil {
		return surface.Errorf(surface.PlatformNotSupported, "cannot script %s: %v", a.Name, err)
	}
	exit := command.Wait()
	var reply struct {
		Result  json.RawMessage
		Failure *failure
	}
	if json.Unmarshal([]byte(out.String()), &reply) != nil {
		if ctx.Err() != nil {
			return a.noAnswer().After(ifNoAnswer)
		}
		// What osascript says is left out, as it can quote the source and so the request.
		return surface.Errorf(surface.ActionFailed, "osascript gave no answer about %s (%v)", a.Name, exit).After(ifNoAnswer)
	}
	if reply.Failure != nil {
		return a.explain(*reply.Failure)
	}
	if result != nil && json.Unmarshal(reply.Result, result) != nil {
		return surface.Errorf(surface.ActionFailed, "%s answered in a form that Action does not know", a.Name).After(ifNoAnswer)
	}
	return nil
}

// literal spells text as a JavaScript string in ASCII, which means the same in
// whatever encoding osascript reads its source.
func literal(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit < ' ' || unit > '~' || unit == '"' || unit == '\\' {
			fmt.Fprintf(&out, `\u%04x`, unit)
		} else {
			out.WriteByte(byte(unit))
		}
	}
	return out.String() + `"`
}
