package assets_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
)

func (g *rig) list() (paths []string) {
	g.t.Helper()
	list, err := g.library.Files()
	must(g.t, err)
	for _, f := range list {
		paths = append(paths, f.Path)
	}
	return paths
}

func TestNoPathLeavesTheRoot(t *testing.T) {
	g := newRig(t, files{"../secret.txt": "secret", "art/a.txt": "a"})
	secret := g.path("../secret.txt")
	cases := map[string]string{
		"../secret.txt":            "leads out of the asset folder",
		`..\..\root\..\secret.txt`: "leads out of the asset folder",
		"art/../../secret.txt":     "leads out of the asset folder",
		"./ .. /secret.txt":        "leads out of the asset folder",
		secret:                     "absolute",
		`C:\secret.txt`:            "absolute",
		"c:secret.txt":             "absolute",
		`\\?\C:\secret.txt`:        "absolute",
		"art/..":                   "empty",
		"art":                      `no asset "art"`,
		"art/a.txt\x00":            "no asset",
		strings.Repeat("a/", 600):  "at most 1024 bytes",
	}
	for path, want := range cases {
		g.write("reader.txt", "read "+path)
		g.write("needer.txt", "need "+path)
		fresh := g.again().start()
		_, err := fresh.library.Find(path)
		for _, got := range []any{fresh.get(path), fresh.get("reader.txt"), fresh.get("needer.txt"), err} {
			has(t, got, want)
		}
	}
}

func TestLinks(t *testing.T) {
	g := newRig(t, files{"../outside/secret.txt": "secret", "art/a.txt": "a"})
	for name, target := range map[string]string{
		"file.txt": "../outside/secret.txt", "folder": "../outside", "absolute.txt": g.path("../outside/secret.txt"),
		"alias.txt": "art/a.txt", "gfx": "art", "art/up": "..", "art/self": ".", "loop.txt": "loop.txt", "dangling.txt": "none",
	} {
		g.link(name, target)
	}
	g.start()
	for _, path := range []string{"file.txt", "folder/secret.txt", "absolute.txt", "art/up/folder/secret.txt"} {
		has(t, g.get(path), "the link escapes the asset folder")
	}
	equal(t, g.get("alias.txt")+g.get("GFX/a.txt")+g.get("art/up/art/self/a.txt"), "aaa")
	has(t, g.get("loop.txt"), "loop.txt: ")
	has(t, g.get("dangling.txt"), "dangling.txt: ")
	equal(t, g.list(), []string{"absolute.txt", "alias.txt", "art/a.txt", "dangling.txt", "file.txt", "folder", "gfx/a.txt", "loop.txt"})
}

func TestFoldersThatAllLinkToEachOther(t *testing.T) {
	const n = 12
	g := newRig(t, nil)
	for i := range n {
		g.write(fmt.Sprintf("%d/a.txt", i), "a")
		for j := range n {
			g.link(fmt.Sprintf("%d/to%d", i, j), fmt.Sprint("../", j))
		}
	}
	equal(t, len(g.start().list()), n*n)
}

func TestAFileThatIsTooLargeIsNotRead(t *testing.T) {
	g := newRig(t, files{"big.txt": ""})
	must(t, os.Truncate(g.path("big.txt"), assets.MaxFileBytes+1))
	has(t, g.start().get("big.txt"), "big.txt: it is larger than 512 MiB")
}

func TestAMissingAssetSuggestsAnother(t *testing.T) {
	g := newRig(t, files{"art/hero.txt": ""})
	g.startup = func(of *texts) { of.Add("made", &Text{}) }
	g.start()
	has(t, g.get("art/hreo.txt"), `there is no asset "art/hreo.txt"; did you mean "art/hero.txt"?`)
	has(t, g.get("hero.txt"), `did you mean "art/hero.txt"?`)
	equal(t, errors.Is(g.outside().Err(g.outside().Handle("hero.txt")), fs.ErrNotExist), true)
	g.step(1)
	has(t, g.problems(), `text: there is no asset "hero.txt"`, `(the game has added "made")`)
}

func TestWhereAReferenceIsLookedFor(t *testing.T) {
	for path, want := range map[string]string{
		"both.txt": "root", "./both.txt": "beside", `.\both.txt`: "beside", ".\both.txt": "beside", "../both.txt": "root",
		"near.txt": "near", "./far.txt": "far", "../sub/NEAR.txt": "near", "../../far.txt": "leads out", "": "empty",
	} {
		g := newRig(t, files{"both.txt": "root", "sub/both.txt": "beside", "sub/near.txt": "near", "far.txt": "far", "sub/a.txt": "read " + path})
		has(t, g.start().get("sub/a.txt"), want)
	}
}

func mapFS(contents files) fstest.MapFS {
	m := fstest.MapFS{}
	for name, text := range contents {
		m[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return m
}

func mounting(sources ...fs.FS) func(*core.Registrar) {
	return func(r *core.Registrar) {
		for _, source := range sources {
			core.Needed[assets.Library](r).Mount(source)
		}
	}
}

func TestLaterMountsHideEarlierOnes(t *testing.T) {
	g := newRig(t, files{"art/A.txt": "disk"})
	g.register = mounting(
		mapFS(files{"art/a.txt": "first", "art/b.txt": "first", "art/c.txt": "first"}),
		mapFS(files{"ART/a.txt": "second", "ART/B.txt": "second"}),
	)
	g.start()
	equal(t, []string{g.get("art/a.txt"), g.get("art/b.txt"), g.get("art/c.txt")}, []string{"disk", "second", "first"})
	equal(t, g.list(), []string{"ART/B.txt", "art/A.txt", "art/c.txt"})
}

// faulty cannot list the folder "locked", and panics on the file "bomb.txt".
type faulty struct{ files fs.FS }

func (f faulty) Open(name string) (fs.File, error) {
	switch name {
	case "locked":
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	case "bomb.txt":
		panic("boom")
	}
	return f.files.Open(name)
}

func TestAFileSystemThatFails(t *testing.T) {
	g := newRig(t, nil)
	g.register = mounting(faulty{mapFS(files{"locked/a.txt": "", "bomb.txt": "", "fine.txt": "fine"})})
	g.start()
	has(t, g.get("Locked/a.txt"), `the folder "locked" cannot be read: permission denied`)
	has(t, g.get("bomb.txt"), "bomb.txt: ", "boom")
	equal(t, g.get("fine.txt"), "fine")
	_, err := g.library.Files()
	has(t, err, `"locked" cannot be read`)
}

func TestNamesThatNoPathReaches(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no such names")
	}
	deep := filepath.Join(strings.Repeat("d/", 65), "a.txt")
	g := newRig(t, files{`art\a.txt`: "false", "art/a.txt": "true", "Icon\r": "", " ": "", ".git/x.txt": "", "lost.txt.meta": meta("x"), deep: ""}).start()
	equal(t, g.list(), []string{"art/a.txt"})
	equal(t, g.get(`art\a.txt`), "true")
	problems := g.library.Check(nil)
	has(t, problems, `"art\\a.txt" is left out`, `"Icon\r"`, "more than 64 folders deep")
	for _, problem := range problems {
		equal(t, assets.IsWarning(problem), true)
	}
}
