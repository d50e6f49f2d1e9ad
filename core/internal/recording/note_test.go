package recording_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/internal/recording"
)

func TestNotesLastOneTick(t *testing.T) {
	var file bytes.Buffer
	w := recording.NewWriter(&file, header)
	w.Note("a", 1, []byte("start"))
	w.Tick()
	w.Tick()
	w.Note("a", 2, []byte("second"))
	w.Note("b", 1, []byte("other"))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	r, err := recording.NewReader(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for tick, want := range [][]string{{"start", "", ""}, {"", "", ""}, {"", "second", "other"}} {
		r.Next(nil)
		if got := []string{string(r.Note("a", 1)), string(r.Note("a", 2)), string(r.Note("b", 1))}; !slices.Equal(got, want) {
			t.Errorf("tick %d has the notes %q, want %q", tick, got, want)
		}
	}
	for n := range file.Len() {
		if _, err := recording.NewReader(file.Bytes()[:n]); err == nil {
			t.Errorf("the first %d bytes were taken for a whole recording", n)
		}
	}
}
