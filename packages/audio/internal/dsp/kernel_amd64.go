package dsp

import "golang.org/x/sys/cpu"

// Vectors reports whether the processor makes the fine filters cheap.
func Vectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

func resample(out, in []float32, f *Filter, at, step uint64) {
	whole := 0
	if Vectors() && len(out) >= 2 {
		whole = len(out) &^ 1
		resampleAVX2(&out[0], whole, &in[0], &f.table[0], f.Taps, f.shift, at, step)
	}
	resampleGo(out[whole:], in, f, at+uint64(whole)*step, step)
}

func add(out, in []float32, gain, step float32) {
	whole := 0
	if Vectors() && len(out) >= lanes {
		whole = len(out) / lanes * lanes
		addAVX2(&out[0], &in[0], whole, gain, step)
	}
	addGo(out[whole:], in[whole:], gain+step*float32(whole), step)
}

//go:noescape
func resampleAVX2(out *float32, n int, in, table *float32, taps int, shift uint, at, step uint64)

//go:noescape
func addAVX2(out, in *float32, n int, gain, step float32)
