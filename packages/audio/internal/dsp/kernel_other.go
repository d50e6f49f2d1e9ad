//go:build !amd64

package dsp

// Vectors reports whether the processor makes the fine filters cheap.
func Vectors() bool { return false }

func resample(out, in []float32, f *Filter, at, step uint64) { resampleGo(out, in, f, at, step) }

func add(out, in []float32, gain, step float32) { addGo(out, in, gain, step) }
