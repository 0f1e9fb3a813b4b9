//go:build !race

package testrig

const slowdown = 1
