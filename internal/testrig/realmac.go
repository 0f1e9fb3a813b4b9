//go:build realmac

package testrig

const usesRealMac = true
