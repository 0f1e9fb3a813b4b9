//go:build !gc || go1.27

package lateinit

// Nothing is postponed. To admit a newer Go, compare task with its runtime.initTask and move both build tags.
var tasks [0]*task
