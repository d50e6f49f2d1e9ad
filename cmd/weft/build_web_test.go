//go:build linux

package main

import (
	"bytes"
	"image"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/weft-engine/weft/cmd/internal/serve"
	"github.com/weft-engine/weft/cmd/internal/web/webtest"
)

// showsGrass reports whether a quarter of a row, below the score, is green.
func showsGrass(picture image.Image) bool {
	size, grass := picture.Bounds().Size(), 0
	for x := range size.X {
		if red, green, blue, _ := picture.At(x, size.Y*3/4).RGBA(); green > max(red, blue)+0x2000 {
			grass++
		}
	}
	return grass > size.X/4
}

func TestANewGameIsPlayedInABrowser(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	const title = `<b>Żółw</b> & "co"`
	s := &source{t: t, dir: filepath.Join(t.TempDir(), "mon jardin é"), temp: t.TempDir()}
	must(0, os.Mkdir(s.dir, 0o777))
	s.start("new", ".", "--template", "top-down", "--title", title, "--engine", checkout).end(0)
	// With this, the pack is too large to be fetched whole.
	ballast := make([]byte, 5<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(ballast)
	s.write("assets/ballast.bin", string(ballast))
	s.weft("build --target web", 0)
	s.weft("build --target server", 0)
	s.write("build/web/watch.input", "until game.Score.gems = 1 within 600s\nquit")

	var whole atomic.Bool
	files := serve.Handler(filepath.Join(s.dir, "build/web"))
	site := webtest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/assets.pack" && r.Header.Get("Range") == "" {
			whole.Store(true)
		}
		files.ServeHTTP(w, r)
	}))
	b := webtest.Start(t)
	b.Open(site.With("--input watch.input --record keys.replay --hash"))
	b.AwaitPicture()
	if got := b.Text("document.title"); got != title {
		t.Errorf("the title is %q", got)
	}
	for tries := 0; !showsGrass(b.Pixels()); tries++ {
		if tries == 100 {
			t.Fatalf("there is no garden on the page; the console has:\n%s", b.Console())
		}
	}
	b.KeyDown("ArrowRight")
	hash := b.AwaitEnd()
	if said := b.Text("weft.output[1]"); said != "" || whole.Load() {
		t.Errorf("the game says %q, and whether its pack was fetched whole is %v", said, whole.Load())
	}

	s.write("keys.replay", string(b.File("keys.replay")))
	native := exec.Command(filepath.Join(s.dir, "build/server/mon jardin é"), "--replay", filepath.Join(s.dir, "keys.replay"), "--hash")
	native.Env = []string{"HOME=" + t.TempDir()}
	if got, err := native.CombinedOutput(); err != nil || !bytes.Equal(got, []byte(hash)) {
		t.Errorf("the server replays the keys to %q (%v), and the browser had %q", got, err, hash)
	}
}
