package main

import (
	"log"
	"math"
	"strconv"
	"strings"
)

// A song is a round of chords, one to a bar, and the parts that play over them.
type song struct {
	name string
	// A step is the shortest note.
	stepSeconds float64
	barSteps    int
	chords      string
	parts       []part
	// echo is the seconds that the hall rings for, and wet how much of it is heard.
	echo, wet float64
}

// A part has a tune, a figure or a beat, which repeats from one bar up to another, or to the end.
type part struct {
	instrument instrument
	gain, pan  float64
	from, to   int
	// tune is notes such as F#5, or - for a rest, with a length in steps after a colon and | between bars.
	// A figure has digits for notes: 0 is the chord's root, 1 its third, 2 its fifth, 3 the root above, and so on.
	tune string
	// octave moves a tune, and says where a figure's root is.
	octave int
	// beat has a letter for each step: K for a kick, w for a wood block, s for a shaker.
	beat string
}

// pitchClass reads a note's letter and its sharp or flat.
func pitchClass(name string) (semitones int, rest string) {
	semitones, rest = strings.IndexByte("C.D.EF.G.A.B", name[0]), name[1:]
	if after, sharp := strings.CutPrefix(rest, "#"); sharp {
		return semitones + 1, after
	} else if after, flat := strings.CutPrefix(rest, "b"); flat {
		return semitones - 1, after
	}
	return semitones, rest
}

// frequency takes semitones above C0.
func frequency(semitones int) float64 { return 440 * math.Exp2(float64(semitones-57)/12) }

// pitch returns the semitones of a note, or of a figure's digit in a chord.
func pitch(note, chord string) int {
	if n, err := strconv.Atoi(note); err == nil {
		root, kind := pitchClass(chord)
		third := 4
		if kind == "m" {
			third = 3
		}
		// Roots go from the G below to F#, so that a figure stays in one register.
		return (root+5)%12 - 5 + []int{0, third, 7}[n%3] + n/3*12
	}
	class, octave := pitchClass(note)
	return class + 12*int(octave[0]-'0')
}

func (s song) render() tape {
	chords := strings.Fields(s.chords)
	t := newTape(float64(len(chords)*s.barSteps) * s.stepSeconds)
	for _, p := range s.parts {
		if p.to == 0 {
			p.to = len(chords)
		}
		bars := strings.Split(p.tune, "|")
		for bar := p.from; bar < p.to; bar++ {
			s.playBar(t, p, bar*s.barSteps, bars[(bar-p.from)%len(bars)], chords[bar])
		}
	}
	return t.hall(s.echo, s.wet)
}

func (s song) playBar(t tape, p part, first int, notes, chord string) {
	step := 0
	// The first of a bar is played a little harder, and those off the beat softer.
	play := func(heard sound) {
		t.play(heard, float64(first+step)*s.stepSeconds, p.gain*(1-0.1*float64(min(step, 1)+step%2)), p.pan)
	}
	for _, letter := range p.beat {
		if letter != '.' {
			play(drum(letter))
		}
		step++
	}
	for word := range strings.FieldsSeq(notes) {
		together, length, _ := strings.Cut(word, ":")
		steps, _ := strconv.Atoi(length)
		steps = max(steps, 1)
		for note := range strings.SplitSeq(together, "+") {
			if note != "-" {
				play(p.instrument(frequency(pitch(note, chord)+12*p.octave), float64(steps)*s.stepSeconds))
			}
		}
		step += steps
	}
	if step != s.barSteps {
		log.Fatalf("%s: the bar %q has %d steps", s.name, notes+p.beat, step)
	}
}
