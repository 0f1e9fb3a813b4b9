// Package console is what all terminals have in common, whoever hosts them: how a screen becomes an observation with a
// status and a prompt, and how text, keys, answers and commands are delivered. A host supplies Frames and a Console.
//
// A terminal is shared with a person and with other callers, and input that lands in the wrong place cannot be taken
// back. Most of the package therefore works out where input would land, in these terms:
//
//   - The input line is where typed text would go, and its reader is the kind of program that takes it (line.go).
//   - A draft is text on that line that has not been submitted. Action never adds to someone else's (draft.go).
//   - A probe is a few keys that are typed and erased again, to learn what the screen alone cannot tell (probe.go).
//   - A turn is one caller's lock on the terminal for the length of one input (turn.go).
//   - The ledger is a file that tells the next caller who typed last, and what that left on the line (ledger.go).
//   - A confined caller is one that may not answer a program's questions for the person (intake.go).
package console
