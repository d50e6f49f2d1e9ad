package main

import (
	"math"
	"strings"
)

// A hit is one of the sounds that an effect is made of.
type hit struct {
	sound
	start, gain float64
}

func mix(hits ...hit) tape {
	seconds := 0.0
	for _, h := range hits {
		seconds = max(seconds, h.start+h.seconds)
	}
	t := newTape(seconds + 0.01)
	for _, h := range hits {
		t.play(h.sound, h.start, h.gain, 0)
	}
	return t
}

// run plays notes one after another, and lets each fade within some seconds.
func run(on instrument, notes string, apart, seconds, gain float64) (hits []hit) {
	for i, note := range strings.Fields(notes) {
		whole := on(frequency(pitch(note, "")), seconds)
		faded := sound{seconds, func(t float64) float64 { return whole.at(t) * (1 - t/seconds) }}
		hits = append(hits, hit{faded, float64(i) * apart, gain})
	}
	return hits
}

func boing() sound {
	turns := 0.0
	return sound{0.45, func(t float64) float64 {
		turns += (150 + 620*t + 55*sine(17*t)*math.Exp(-4*t)) / rate
		return (sine(turns) + 0.3*sine(2*turns)) * (1 - t/0.45) * (1 - t/0.45)
	}}
}

// backwards is a loop of chimes played in reverse.
func backwards() tape {
	t := newTape(1.2)
	for i, h := range run(musicBox, "D5 A5 E5 B5 F#5 A5 E5 D6", 0, 0.5, 0.16) {
		t.play(sound{h.seconds, func(at float64) float64 { return h.at(h.seconds - at) }}, 0.15*float64(i), h.gain, 0)
	}
	return t
}

func effects() map[string]tape {
	return map[string]tape{
		"step":    mix(hit{puff(0.2, 0.05, 0.003, 0.06), 0, 0.3}, hit{glide(190, 110, 0.04), 0, 0.08}),
		"jump":    mix(hit{glide(250, 640, 0.16), 0, 0.26}, hit{puff(0.1, 0.3, 0.01, 0.1), 0, 0.15}),
		"land":    mix(hit{glide(150, 55, 0.11), 0, 0.35}, hit{puff(0.2, 0.03, 0.002, 0.12), 0, 0.4}),
		"ember":   mix(run(musicBox, "A5 E6", 0.055, 0.45, 0.18)...),
		"stomp":   mix(hit{glide(520, 110, 0.14), 0, 0.45}, hit{glide(400, 900, 0.12), 0.07, 0.2}, hit{puff(0.4, 0.1, 0.002, 0.1), 0, 0.3}),
		"spring":  mix(hit{boing(), 0, 0.35}),
		"crumble": mix(hit{puff(0.12, 0.02, 0.01, 0.3), 0, 0.8}, hit{puff(0.2, 0.02, 0.005, 0.2), 0.13, 0.5}, hit{puff(0.15, 0.01, 0.005, 0.5), 0.3, 0.8}),
		"squeak":  mix(hit{glide(2600, 1900, 0.07), 0, 0.13}, hit{glide(2900, 2000, 0.09), 0.09, 0.13}),
		"croak":   mix(hit{glide(150, 260, 0.07), 0, 0.3}, hit{glide(170, 340, 0.1), 0.07, 0.3}),
		"gust":    mix(hit{puff(0.02, 0.14, 0.25, 1), 0, 1.2}),
		"snuff":   mix(append(run(marimba, "A4 F4 D4", 0.11, 0.5, 0.3), hit{puff(0.7, 0.1, 0.005, 0.5), 0, 0.35})...),
		"kindle":  mix(hit{puff(0.03, 0.3, 0.08, 0.35), 0, 0.6}, hit{glide(300, 700, 0.25), 0.03, 0.14}),
		"lamp":    mix(append(run(musicBox, "D5 A5 D6 E6", 0.08, 1.1, 0.17), hit{puff(0.03, 0.25, 0.08, 0.4), 0, 0.5})...),
		"beacon": mix(append(append(run(musicBox, "D5 F#5 A5 D6 F#6 A6", 0.1, 2, 0.15), run(choir, "D4 A4 D5 F#5", 0.05, 2.6, 0.16)...),
			hit{puff(0.02, 0.15, 0.15, 1.6), 0, 1}, hit{glide(110, 45, 0.6), 0, 0.35})...),
		"rewind": backwards(),
		"move":   mix(run(marimba, "A5", 0, 0.1, 0.16)...),
		"choose": mix(run(marimba, "D5 A5", 0.06, 0.25, 0.25)...),
	}
}
