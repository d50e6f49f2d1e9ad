//go:build race

package physics_test

const raceDetector = true
