package assets

import (
	"io/fs"
	"path"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/internal/backstage"
)

// strict fails a test that opens anything by a path that could leave it.
type strict struct {
	t     testing.TB
	files fs.FS
}

func (s strict) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		s.t.Errorf("%q was opened", name)
	}
	return s.files.Open(name)
}

// tape is a journal that replays one note in every tick, or else keeps the last.
type tape struct {
	noJournal
	replaying bool
	note      []byte
}

func (t *tape) Replaying() bool { return t.replaying }
func (t *tape) Peek() []byte    { return t.note }

func (t *tape) Note(data []byte) []byte {
	if !t.replaying {
		t.note = append([]byte(nil), data...)
	}
	return t.note
}

// chain returns a host whose assets are files that each name the one they need.
func chain(t testing.TB, journal backstage.Journal) (*host, *Of[string]) {
	w := archetypes.NewWorld()
	h := new(host)
	library := h.Start(w, journal)
	t.Cleanup(h.Close)
	archetypes.SetResource(w, library)
	files := strict{t, fstest.MapFS{"a": {Data: []byte("sub/b")}, "sub/b": {}}}
	h.store.watching = true
	h.store.catalog.mount(&source{FS: files, dir: "nowhere"})
	if _, _, err := h.Install(&Loader[string]{Name: "link", Load: func(l *Loading) (_ *string, err error) {
		if len(l.Data) > 0 {
			_, err = l.Need(reflect.TypeFor[string](), Reference{Path: string(l.Data)})
		}
		return &l.Path, err
	}}); err != nil {
		t.Fatal(err)
	}
	return h, NewOf[string](w)
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{"", "a", `SUB\b`, "sub\b", "../../a", "./ .. /a", "/..", `C:\a`, "x/../ a /", "ΟΔΟΣ/\xff", "asset#1f"} {
		f.Add(seed, "sub/b")
	}
	f.Fuzz(func(t *testing.T, name, from string) {
		tidied := tidy(name)
		if tidy(tidied) != tidied || keyOf(fold(tidied)) != keyOf(name) {
			t.Errorf("%q is not settled as %q", name, tidied)
		}
		if !strings.ContainsAny(name, ` \`+controls) && !path.IsAbs(name) && tidied != path.Clean(name) {
			t.Errorf("%q became %q, and not %q", name, tidied, path.Clean(name))
		}
		if checkPath(tidied) == nil && utf8.ValidString(name) && !fs.ValidPath(tidied) {
			t.Errorf("%q is accepted as %q", name, tidied)
		}
		h, of := chain(t, nil)
		if got, err := of.Wait(of.Handle(name)); err == nil && *got != fold(tidied) && !strings.HasPrefix(name, unnamed) {
			t.Errorf("%q found %q", name, *got)
		}
		if f, err := h.store.catalog.follow(Reference{Path: name, From: from}); err == nil && f.Path != "a" && f.Path != "sub/b" {
			t.Errorf("%q from %q found %q", name, from, f.Path)
		}
	})
}

func FuzzNote(f *testing.F) {
	recorded := new(tape)
	h, of := chain(f, recorded)
	of.Load("a")
	of.Load("missing")
	for epoch := range uint64(3) {
		h.EndTick(epoch)
		f.Add(recorded.note)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		h, of := chain(t, &tape{replaying: true, note: data})
		for epoch := range uint64(3) {
			if value, err := of.Wait(of.Handle("a")); (value == nil) == (err == nil) {
				t.Errorf("Wait gave %v and %v", value, err)
			}
			h.EndTick(epoch)
		}
		if part := (&Progress{h.store}).Fraction(); !(part >= 0 && part <= 1) {
			t.Errorf("the progress is %v", part)
		}
	})
}
