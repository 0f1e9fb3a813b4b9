// Package hooks has what the engine calls to keep the person in control: the overlay that warns of
// an action, the supervisor that reports it to cockpits and asks there, and the choosers of a task's steps.
package hooks
