// Package meanwhile moves what a process pays once into a wait that it has anyway. The first JSON of each
// type costs reflection, which adds up to a thirtieth of a small page's snapshot.
package meanwhile

import (
	"context"
	"encoding/json"
)

type key struct{}

// Expect notes that a value of this struct type will be encoded or decoded after the next wait.
func Expect(ctx context.Context, zero any) context.Context {
	return context.WithValue(ctx, key{}, zero)
}

// Prepare readies the JSON of what is expected, and of these types. Call it between a request and its answer.
func Prepare(ctx context.Context, zeros ...any) {
	_, _ = json.Marshal(append(zeros, ctx.Value(key{})))
}
