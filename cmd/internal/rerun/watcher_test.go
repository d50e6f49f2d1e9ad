package rerun

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestWhatNeedsABuild(t *testing.T) {
	dir, text := filepath.Join(t.TempDir(), "a [game]"), ""
	write := func(name string, age time.Duration) {
		name, text = filepath.Join(dir, name), text+"x"
		_ = os.MkdirAll(filepath.Dir(name), 0o777) // Writing fails then.
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(name, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	s := sources{
		packages: []string{dir, filepath.Join(dir, "later")}, files: []string{filepath.Join(dir, "go.mod")},
		embeds: []embedding{{dir, "art"}, {dir, "*.wgsl"}, {dir, "all:data"}},
	}
	w := watch(s)
	defer w.close()
	for name, want := range map[string]bool{
		"main.go": true, "go.mod": true, "fast.s": true, "later/a.go": true, "art/deep/a.png": true, "glow.wgsl": true, "data/.keep": true,
		"main_test.go": false, ".#main.go": false, "main.go~": false, "_old.go": false, "shot.png": false, "other/a.go": false,
		"assets/a.png": false, "art/.a.png.swp": false, "art/_drafts/a.png": false,
	} {
		if write(name, 0); w.changed() != want || w.changed() {
			t.Errorf("whether %s needs one build is not %v", name, want)
		}
	}
	if _ = os.Remove(filepath.Join(dir, "main.go")); !w.changed() {
		t.Error("a removal needs no build")
	}

	// A package that the last build began to import was a part of it, unless it has been edited since.
	for name, age := range map[string]time.Duration{"old": time.Hour, "edited": -time.Hour} {
		write(name+"/a.go", age)
		s.packages = []string{dir, filepath.Join(dir, name)}
		if w.follow(s); w.changed() != (age < 0) || w.changed() {
			t.Errorf("the package %s is mistaken", name)
		}
	}
}
