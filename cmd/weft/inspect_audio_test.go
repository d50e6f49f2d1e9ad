package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestInspectGivesTheFactsOfEverySoundInTheCorpus(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	var expected map[string]map[string]any
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(corpus, "expected.json"))), &expected))
	t.Chdir(corpus)
	count := 0
	for name, want := range expected {
		if !strings.HasPrefix(name, "audio/") {
			continue
		}
		if count++; want["format"] == "mp3" {
			want["frames"] = want["frames_gapless"]
		}
		var got map[string]any
		must(0, json.Unmarshal([]byte(weft(t, "inspect "+name, 0)), &got))
		for key, value := range want {
			if found, has := got[key]; !has || !reflect.DeepEqual(found, value) {
				t.Errorf("%s: %s is %v, want %v", name, key, found, value)
			}
		}
	}
	if count == 0 {
		t.Error("the corpus has no sound")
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
