//go:build !race

package tween_test

const raceDetector = false
