//go:build !race

package archetypes_test

const raceDetector = false
