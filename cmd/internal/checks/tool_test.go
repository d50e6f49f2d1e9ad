package checks

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/window/windowtest"
)

// A built is one of the engine's programs, which is run with no display and with a home of its own.
type built struct{ binary, home string }

// programs is where they are built. Go links none again that it finds there, up to date.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "weft-checks-"); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(programs)
}

func buildProgram(t *testing.T, name string, env target) built {
	t.Helper()
	folder := fmt.Sprint(crc32.ChecksumIEEE([]byte(strings.Join(env, " "))))
	b := built{filepath.Join(programs, folder, name+".exe"), t.TempDir()}
	output(t, command(t, root, env, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", b.binary, "./cmd/"+name))
	return b
}

// buildTool builds weft, which must need no cgo. That compiles most packages a second time, so the short run allows cgo.
func buildTool(t *testing.T) built {
	t.Helper()
	if os.Getenv("WEFT_FULL") == "" {
		return buildProgram(t, "weft", nil)
	}
	return buildProgram(t, "weft", noCgo)
}

func (b built) command(t *testing.T, dir string, args ...string) *exec.Cmd {
	cache, _ := os.UserCacheDir() // The GPU's library is there.
	env := []string{"DISPLAY=", "WAYLAND_DISPLAY=", "HOME=" + b.home, "XDG_DATA_HOME=" + b.home, "APPDATA=" + b.home, "XDG_CACHE_HOME=" + cache}
	return command(t, dir, env, append([]string{b.binary}, args...)...)
}

// run wants an exit status, and returns what was printed.
func (b built) run(t *testing.T, dir string, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := b.command(t, dir, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		if noGPU.MatchString(errs.String()) {
			unavailable(t, "%s", &errs)
		}
		t.Fatalf("%v: %v, want status %d\n%s%s", cmd, err, status, &out, &errs)
	}
	return out.String(), errs.String()
}

func corpusFolder(t *testing.T) string {
	t.Helper()
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	return corpus
}

func flatPNG(t *testing.T, size int, c color.NRGBA) string {
	picture := image.NewPaletted(image.Rect(0, 0, size, size), color.Palette{c})
	var file strings.Builder
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestTool(t *testing.T) {
	weft := buildTool(t)

	t.Run("corpus", func(t *testing.T) {
		corpus := corpusFolder(t)
		var expected map[string]map[string]any
		if err := json.Unmarshal([]byte(read(t, corpus, "expected.json")), &expected); err != nil {
			t.Fatal(err)
		}
		names, _ := fs.Glob(os.DirFS(corpus), "png/*.png")
		if len(names) == 0 {
			t.Fatal("the corpus has no PNG")
		}
		// These lie in no asset folder, and name files above their own.
		names = append(names, "tiled/rs-tiled/folder/tiled_relative_paths.tmx", "tiled/pytiled-parser/map_tests/template/map.json", "tiled/pytiled-parser/tilesets/terrain/tileset.json")
		names = append(names, "movingai/maze/maze512-32-9.map.scen", "movingai/random/random-32-32-10-random-1.scen")
		names = append(names, "aseprite/kayahr/kayahr.aseprite.json", "texturepacker/multi-pack-0.json")
		for _, name := range append(names, "cldr/plurals.xml") {
			var got map[string]any
			out, warnings := weft.run(t, t.TempDir(), 0, "inspect", filepath.Join(corpus, name))
			if err := json.Unmarshal([]byte(out), &got); err != nil || warnings != "" || len(expected[name]) == 0 || !holds(got, expected[name]) {
				t.Errorf("%s gives (%v)\n%s%swant %v", name, err, warnings, out, expected[name])
			}
			if differing, counted := got["samples_differing"]; name == "cldr/plurals.xml" && (!counted || differing != 0.0) {
				t.Errorf("%v plural samples differ", differing)
			}
		}
	})
	t.Run("statuses", func(t *testing.T) {
		dir := t.TempDir()
		write(t, "{\n\"entitys\": []}", dir, "a.scene.json")
		if out, errs := weft.run(t, dir, 1, "check"); out != "" || !strings.HasPrefix(errs, "a.scene.json:2: ") {
			t.Errorf("a mistake prints %q, and on standard error %q", out, errs)
		}
		weft.run(t, dir, 2, "check", "--fast")
	})
	t.Run("interrupt", func(t *testing.T) {
		if runtime.GOOS == "windows" {
			t.Skip("Windows cannot send one")
		}
		dir, scratch := t.TempDir(), t.TempDir()
		write(t, "the old pack", dir, "assets.pack")
		// Each of these is quick to check, having no loader, and slow to compress.
		var text strings.Builder
		for i := range 400_000 {
			fmt.Fprint(&text, i*i, " ")
		}
		write(t, text.String(), dir, "0.txt")
		for i := 1; i < 500; i++ {
			if err := os.Link(filepath.Join(dir, "0.txt"), filepath.Join(dir, fmt.Sprint(i, ".txt"))); err != nil {
				t.Skip(err)
			}
		}
		cmd := weft.command(t, dir, "pack", ".")
		cmd.Env = append(cmd.Env, "TMPDIR="+scratch)
		progress, err := cmd.StderrPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		var said []byte
		windowtest.Until(t, "it shows progress", func() bool {
			more := make([]byte, 1000)
			n, _ := progress.Read(more)
			said = append(said, more[:n]...)
			return bytes.Contains(said, []byte("packing: "))
		})
		if err := errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()); cmd.ProcessState.ExitCode() != 130 {
			t.Errorf("it ends with %v", err)
		}
		left, _ := fs.Glob(os.DirFS(dir), ".*")
		if temporary, _ := os.ReadDir(scratch); len(left)+len(temporary) > 0 || read(t, dir, "assets.pack") != "the old pack" {
			t.Errorf("it has left %q and %v, or changed the old pack", left, temporary)
		}
	})
	t.Run("links no window", func(t *testing.T) {
		if deps := output(t, command(t, root, nil, "go", "list", "-buildvcs=false", "-deps", "./cmd/weft")); strings.Contains(deps, "glfw") {
			t.Error("it links GLFW")
		}
	})
	if left, _ := os.ReadDir(weft.home); len(left) > 0 {
		t.Errorf("the tool has left %v in the user's folder", left)
	}
}

// holds reports whether a JSON value is the wanted one, but for further keys in its objects.
func holds(got, want any) bool {
	if list, isList := want.([]any); isList {
		items, ok := got.([]any)
		return ok && slices.EqualFunc(items, list, holds)
	}
	wanted, isObject := want.(map[string]any)
	if !isObject {
		return reflect.DeepEqual(got, want)
	}
	members, _ := got.(map[string]any)
	for key, value := range wanted {
		if member, there := members[key]; !there || !holds(member, value) {
			return false
		}
	}
	return members != nil
}
