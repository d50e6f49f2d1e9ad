//go:build !race

package navigation_test

const raceDetector = false
