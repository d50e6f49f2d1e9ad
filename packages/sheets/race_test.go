//go:build race

package sheets_test

const raceDetector = true
