//go:build !race

package actions_test

const raceDetector = false
