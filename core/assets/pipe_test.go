//go:build unix

package assets_test

import (
	"syscall"
	"testing"
)

func TestPipesAreNotOpened(t *testing.T) {
	g := newRig(t, files{"a.txt": "a"})
	must(t, syscall.Mkfifo(g.path("pipe.txt"), 0o666))
	must(t, syscall.Mkfifo(g.path("a.txt.meta"), 0o666))
	g.link("folder", "pipe.txt")
	g.start("--watch")
	has(t, g.get("pipe.txt"), "pipe.txt: it is not a regular file")
	has(t, g.get("a.txt"), "a.txt.meta: it is not a regular file")
	has(t, g.get("folder/a.txt"), "no asset")
	equal(t, len(g.library.Check(nil)), 2)
}
