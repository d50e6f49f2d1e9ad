package core

import (
	"strings"
	"testing"
)

// FuzzFlags only reads the flags, since to act on them would write files. Zero bytes part the arguments.
func FuzzFlags(f *testing.F) {
	f.Add("--size\x00640 × 480\x00--frames=3\x00-seed\x00010\x00--watch=false")
	f.Add("--schedule=mermaid\x00--record-hashes\x002\x00--scene=a\x00--hedless")
	f.Fuzz(func(t *testing.T, line string) {
		a := new(App)
		o := &a.options
		a.flags = o.define()
		if err := a.flags.Parse(strings.Split(line, "\x00")); err != nil {
			if err = a.explain(err); !strings.HasSuffix(err.Error(), "(see --help)") {
				t.Fatal(err)
			}
		} else if o.frames < -1 || o.hashEvery < 1 || min(o.width, o.height) < 0 || max(o.width, o.height) > maxSize || (o.width == 0) != (o.height == 0) {
			t.Fatalf("%q gives %+v", line, o)
		}
	})
}
