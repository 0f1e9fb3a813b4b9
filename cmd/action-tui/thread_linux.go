//go:build !macstandin

package main

func onItsThread(program func() int) int { return program() }
