package main

// Wick's tune is a lullaby at the title, and comes back in full voice at dawn.
const (
	lullaby = `A4:2 D5:2 E5:2 | F#5:3 E5 D5:2 | B4:2 D5:2 G5:2 | F#5:4 E5:2 | D5:2 F#5:2 B5:2 | A5:3 F#5 C#5:2 | D5:2 E5 F#5 G5:2 | E5:6 |
		A4:2 D5:2 E5:2 | F#5:3 G5 A5:2 | B5:2 A5:2 G5:2 | F#5:4 D5:2 | G5:3 F#5 E5:2 | E5:2 A4:2 C#5:2 | D5:6 | -:6`
	lullabyChords = "D D G D  Bm F#m G A  D D G Bm  Em A D D "
)

const (
	stroll = `D5:2 G5 A5 B5:3 A5 | A5:2 F#5:2 D5:3 - | E5:2 G5 A5 B5:2 A5 G5 | E5:6 -:2 |
		D5:2 G5 A5 B5:3 D6 | C6:2 B5 A5 G5:2 E5:2 | A5:3 G5 F#5:2 A5:2 | G5:6 -:2`
	strollChords = "G D Em C  G C D G "
	clearing     = `E5 G5 C6:3 B5 A5 G5 | F#5 A5 D6:4 C6:2 | B5:3 A5 F#5:2 D5:2 | G5:3 F#5 E5:3 - |
		E5 A5 C6:3 B5 A5 G5 | B5:2 G5:2 D5:3 - | E5:2 G5:2 C6:2 B5:2 | A5:6 -:2`

	drips = `E5:3 A5:3 B5:2 | C6:3 B5 A5:4 | A5:3 F5:3 C5:2 | E5:6 -:2 | D5:3 F5:3 A5:2 | C6:3 B5 A5:2 E5:2 | B5:3 A5 G#5:2 B4:2 | E5:6 -:2`
	deeps = `A5:4 C6:2 A5:2 | G5:6 D5:2 | E5:4 G5:2 C6:2 | B5:2 A5:6 | F5:4 A5:2 D6:2 | C6:4 A5:2 F5:2 | E5:4 G#5:4 | B5:6 -:2`

	climb = `F#5:3 B5:3 C#6:2 | D6:4 B5:2 G5:2 | A5:3 F#5:3 D5:2 | E5:6 -:2 | F#5:3 B5:3 C#6:2 | D6:3 E6 D6:2 B5:2 | C#6:4 A5:2 E5:2 | F#5:6 -:2`
	soar  = `B5:4 D6:4 | C#6:3 B5 A5:2 E5:2 | F#5:2 A5:2 D6:2 C#6:2 | B5:6 -:2 | G5:2 B5:2 E6:3 D6 | D6:4 B5:2 G5:2 | A5:4 C#6:4 | C#6:2 A#5:4 -:2`
)

var songs = []song{
	{name: "title", stepSeconds: 0.34, barSteps: 6, chords: lullabyChords + lullabyChords, echo: 2.8, wet: 0.35, parts: []part{
		{instrument: musicBox, gain: 0.5, pan: 0.15, to: 16, tune: lullaby},
		{instrument: flute, gain: 0.3, pan: -0.1, from: 16, tune: lullaby},
		{instrument: musicBox, gain: 0.1, pan: 0.5, from: 16, octave: 5, tune: "-:2 2:2 3:2 | -:2 4:2 2:2"},
		{instrument: harp, gain: 0.24, pan: -0.35, octave: 3, tune: "0 2 3 4 3 2"},
		{instrument: choir, gain: 0.07, from: 8, octave: 3, tune: "2+3+4:6"},
		{instrument: bass, gain: 0.2, from: 16, octave: 2, tune: "0:6"},
	}},
	{name: "woods", stepSeconds: 0.26, barSteps: 8, chords: strollChords + strollChords + "C D Bm Em  Am G C D", echo: 1.7, wet: 0.25, parts: []part{
		{instrument: marimba, gain: 0.6, pan: 0.15, to: 8, tune: stroll},
		{instrument: flute, gain: 0.3, pan: 0.1, from: 8, tune: stroll + "|" + clearing},
		{instrument: marimba, gain: 0.15, pan: 0.5, from: 8, octave: 4, tune: "-:2 1+2:3 1+2 2+3:2"},
		{instrument: harp, gain: 0.2, pan: -0.4, octave: 3, tune: "0 2 3 4 5 4 3 2"},
		{instrument: choir, gain: 0.06, from: 16, octave: 4, tune: "0+1+2:8"},
		{instrument: bass, gain: 0.3, octave: 2, tune: "0:3 0 2:2 3:2"},
		{gain: 0.3, pan: 0.3, beat: "s.sss.ss"},
		{gain: 0.2, from: 8, beat: "K.w.K.w."},
	}},
	{name: "caves", stepSeconds: 0.36, barSteps: 8, chords: "Am Am F C  Dm Am E E  F G C Am  Dm F E E", echo: 4.5, wet: 0.45, parts: []part{
		{instrument: musicBox, gain: 0.4, pan: 0.2, to: 8, tune: drips},
		{instrument: flute, gain: 0.24, pan: -0.1, from: 8, octave: -1, tune: deeps},
		{instrument: musicBox, gain: 0.16, pan: 0.4, from: 8, tune: deeps},
		{instrument: marimba, gain: 0.24, pan: -0.4, octave: 3, tune: "0 2 4 2 3 2 4 5"},
		{instrument: choir, gain: 0.08, octave: 3, tune: "0+2+4:8"},
		{instrument: bass, gain: 0.26, octave: 2, tune: "0:6 2:2"},
		{gain: 0.06, pan: 0.6, beat: "...w..w."},
	}},
	{name: "peaks", stepSeconds: 0.24, barSteps: 8, chords: "Bm G D A  Bm G A F#m  Bm G D A  Bm G A F#m  G A D Bm  Em G A F#", echo: 3, wet: 0.32, parts: []part{
		{instrument: musicBox, gain: 0.42, pan: 0.2, to: 8, tune: climb},
		{instrument: flute, gain: 0.3, from: 8, octave: -1, tune: climb + "|" + soar},
		{instrument: musicBox, gain: 0.22, pan: 0.4, from: 8, tune: climb + "|" + soar},
		{instrument: harp, gain: 0.2, pan: -0.45, octave: 3, tune: "3 5 6 3 5 7 6 5"},
		{instrument: choir, gain: 0.08, octave: 3, tune: "2+3+4:8"},
		{instrument: bass, gain: 0.3, octave: 2, tune: "0:3 0:3 2:2"},
		{gain: 0.26, pan: 0.3, from: 4, beat: "ssssssss"},
		{gain: 0.24, from: 8, beat: "K..K..w."},
	}},
	{name: "dawn", stepSeconds: 0.25, barSteps: 6, chords: lullabyChords, echo: 2.4, wet: 0.3, parts: []part{
		{instrument: flute, gain: 0.32, tune: lullaby},
		{instrument: musicBox, gain: 0.16, pan: 0.4, octave: 1, tune: lullaby},
		{instrument: harp, gain: 0.22, pan: -0.4, octave: 3, tune: "0 2 3 4 5 6"},
		{instrument: marimba, gain: 0.16, pan: 0.3, octave: 4, tune: "-:2 0+1+2:2 0+1+2:2"},
		{instrument: choir, gain: 0.08, octave: 3, tune: "2+3+4:6"},
		{instrument: bass, gain: 0.3, octave: 2, tune: "0:4 2:2"},
		{gain: 0.2, beat: "K.s.ss"},
	}},
}
