//go:build race

package gpu_test

// The race detector makes sync.Pool, which purego uses, drop what it is given.
const raceEnabled = true
