//go:build !race

package terrain

const raceDetector = false
