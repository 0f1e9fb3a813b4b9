// Package unasked marks work that Action does of its own accord, such as a thumbnail. It must raise no dialog of the system's.
package unasked

import "context"

type key struct{}

// Mark returns a context for such work.
func Mark(ctx context.Context) context.Context { return context.WithValue(ctx, key{}, true) }

// Is reports whether the context is marked.
func Is(ctx context.Context) bool { return ctx.Value(key{}) != nil }
