package main

import (
	"os"
	"testing"
)

func TestInspectGivesTheFactsOfEverySoundInTheCorpus(t *testing.T) {
	for name, want := range enterCorpus(t, "audio/") {
		if want["format"] == "mp3" {
			want["frames"] = want["frames_gapless"]
		}
		wantFacts(t, name, want)
	}
}

func TestSoundsAreKnownByTheirContentsAndCheckedWhole(t *testing.T) {
	flac := must(os.ReadFile("../../packages/audio/internal/decode/testdata/stereo.flac"))
	whole := string(flac)
	flac[30]++ // This is in the MD5 sum, which only a check compares.
	files{"go.mod": "", "tone.bin": whole, "tone.wav": whole, "assets/sum.flac": string(flac), "assets/cut.flac": whole[:3000], "assets/empty.ogg": ""}.enter(t)
	for _, name := range []string{"tone.bin", "tone.wav"} {
		weft(t, "inspect "+name, 0, `"format": "flac"`, `"frames": 2400`, `"loop_end": 1800`, `"kind": "sound"`)
	}
	weft(t, "check", 1, "sum.flac: it is damaged", "cut.flac: it is cut short", "empty.ogg: the file is empty")
}
