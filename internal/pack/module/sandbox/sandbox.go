// Package sandbox is the child process in which one call of a TypeScript adapter runs. The script's
// only ways out are two functions: one compiles a file of its pack, and one asks the parent.
// Only the binary imports it, so the Go and C libraries link neither esbuild nor QuickJS.
package sandbox

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"modernc.org/quickjs"

	"github.com/action-tui/action/internal/pack/module"
)

//go:embed runtime.js
var loader string

// Serve runs one job. It exits the process if memory runs out or the parent goes away.
func Serve(input io.Reader, output io.Writer) error {
	go watchMemory()
	lines := make(chan string)
	go func() {
		reader := bufio.NewReader(input)
		for {
			line, err := reader.ReadString('\n')
			if err != nil {
				// Nobody is left to stop a loop.
				os.Exit(1)
			}
			lines <- line
		}
	}()
	messages := json.NewEncoder(output)
	if err := messages.Encode(module.Message{Ready: true}); err != nil {
		return err
	}
	var job module.Job
	if err := json.Unmarshal([]byte(<-lines), &job); err != nil {
		return err
	}
	files := &compiler{sources: job.Sources}
	last, err := run(job, files, func(question string) string {
		fmt.Fprintln(output, question)
		return <-lines
	})
	if err != nil {
		last.Problem = err.Error()
	}
	// With no room for an error, QuickJS throws null.
	if last.Problem == "null" || strings.HasSuffix(last.Problem, "InternalError: out of memory") {
		os.Exit(module.ExitMemory)
	}
	if place := files.placeOf(last.Stack); place != "" {
		last.Problem = place + ": " + last.Problem
	}
	return messages.Encode(last)
}

func run(job module.Job, files *compiler, ask func(string) string) (last module.Message, err error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return last, err
	}
	vm.SetMemoryLimit(module.MemoryLimit)
	vm.SetMaxStackSize(2000)
	call, _ := json.Marshal(job.Call)
	text := func(args []any, at int) (s string) {
		if at < len(args) {
			s, _ = args[at].(string)
		}
		return s
	}
	err = errors.Join(
		vm.RegisterHostFunc("hostAsk", func(args []any) (any, error) { return ask(text(args, 0)), nil }),
		vm.RegisterHostFunc("hostCompile", func(args []any) (any, error) { return files.load(text(args, 0), text(args, 1)), nil }),
	)
	if err == nil {
		_, err = vm.Eval(loader, quickjs.EvalGlobal)
	}
	if err == nil {
		_, err = vm.Call("begin", job.Entry, string(call))
	}
	for jobs := 1; jobs > 0 && err == nil; {
		jobs, err = vm.ExecutePendingJobs()
	}
	if err != nil {
		return last, err
	}
	ending, err := vm.Call("ending")
	if err == nil {
		err = json.Unmarshal([]byte(text([]any{ending}, 0)), &last)
	}
	return last, err
}

// watchMemory bounds what QuickJS's own limit does not count: the compiler, answers in transit, and the stack.
func watchMemory() {
	debug.SetMemoryLimit(module.MemoryLimit)
	var used runtime.MemStats
	for range time.Tick(10 * time.Millisecond) {
		runtime.ReadMemStats(&used)
		if used.Sys-used.HeapReleased > 2*module.MemoryLimit {
			os.Exit(module.ExitMemory)
		}
	}
}
