//go:build race

package testrig

// slowdown allows for the race detector.
const slowdown = 4
