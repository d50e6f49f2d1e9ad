//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"debug/pe"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/cmd/internal/setup"
)

var flagColor = color.RGBA{R: 10, G: 200, B: 90, A: 255}

func shippedGame(t *testing.T) *source {
	s := sourceOf(t, "shipped")
	flag := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(flag, flag.Rect, image.NewUniform(flagColor), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(0, png.Encode(&file, flag))
	s.write("assets/art/flag.png", file.String())
	s.write("assets/art/LICENSE.txt", "The flag is by Ada.")
	s.write("assets/house.motto", "ever onward")
	return s
}

// tree returns the contents of all the files in a folder, by their paths in it.
func tree(dir string) files {
	found := files{}
	must(0, filepath.WalkDir(dir, func(name string, e os.DirEntry, err error) error {
		if err == nil && name != dir {
			text, _ := os.ReadFile(name) // A folder has none.
			found[must(filepath.Rel(dir, name))] = string(text)
		}
		return err
	}))
	return found
}

func wantNames(t *testing.T, got files, want ...string) {
	t.Helper()
	if names := slices.Sorted(maps.Keys(got)); !slices.Equal(names, want) {
		t.Fatalf("the build holds %q, want %q", names, want)
	}
}

func wantTexts(t *testing.T, text string, present bool, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if strings.Contains(text, want) != present {
			t.Errorf("whether it holds %q is not %v", want, present)
		}
	}
}

// elsewhere moves a build away and deletes its source. The command has no environment, so it finds no cache.
func (s *source) elsewhere(build string, args ...string) *exec.Cmd {
	away := filepath.Join(s.t.TempDir(), "là-bas 遠")
	must(0, os.Rename(filepath.Join(s.dir, build), away))
	must(0, os.RemoveAll(s.dir))
	cmd := exec.Command(filepath.Join(away, filepath.Base(s.dir)), args...)
	cmd.Dir = s.t.TempDir()
	cmd.Env = []string{"HOME=" + cmd.Dir, "XDG_RUNTIME_DIR=" + cmd.Dir}
	return cmd
}

func TestBuildForLinux(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(must(setup.WGPUFolder())); err != nil && os.Getenv("WEFT_WGPU") == "" && os.Getenv("CI") == "" {
		t.Skip("wgpu-native is not installed")
	}
	s := shippedGame(t)
	s.write("build/linux/.weft-build", "stale.txt\nold\n")
	s.write("build/linux/old/.DS_Store", "")
	s.write("build/linux/stale.txt", "from an earlier build")
	s.weft("build", 0, `build/linux: files: 4, bytes: \d+, start: jeu d'été\n`)
	built := tree(filepath.Join(s.dir, "build/linux"))
	wantNames(t, built, ".weft-build", "NOTICES.txt", "assets.pack", "jeu d'été", "libwgpu_native.so")
	wantTexts(t, built["NOTICES.txt"], true, "The Weft Authors", "The Go Authors", "The gfx-rs developers", "Camilla Löwy",
		"github.com/ebitengine/purego v", "github.com/klauspost/compress v", "The flag is by Ada.")
	wantTexts(t, built["NOTICES.txt"], false, "goja", "Bigelow")
	wantTexts(t, built["jeu d'été"], false, s.dir, checkout+"/", "WEFT_COOK", ".symtab", ".debug_info")
	wantTexts(t, built["jeu d'été"], true, "-d=fmahash=n")

	cmd := s.elsewhere("build/linux", "--headless", "--frames", "10", "--size", "32x32", "--screenshot", "shot.png")
	if out, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("tick 10: EVER ONWARD")) {
		t.Fatalf("the game has not read what its own loader cooked: %v\n%s", err, out)
	}
	shot := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(cmd.Dir, "shot.png"))))))
	if centre, corner := color.RGBAModel.Convert(shot.At(16, 16)), color.RGBAModel.Convert(shot.At(0, 0)); centre != flagColor || corner == flagColor {
		t.Errorf("the centre is %v and the corner %v; want the flag, %v, at the centre alone", centre, corner, flagColor)
	}
}

func TestBuildForAServer(t *testing.T) {
	t.Parallel()
	s := shippedGame(t)
	must(0, os.RemoveAll(filepath.Join(s.dir, "assets")))
	s.edit("mottos *assets.Of[motto]) {", "mottos *assets.Of[motto]) {\nfmt.Println(t.Tick)\nreturn")
	s.env = []string{"CC=no-such-compiler"}
	s.weft("build --target server --out dist/a/b", 0)
	built := tree(filepath.Join(s.dir, "dist/a/b"))
	wantNames(t, built, ".weft-build", "NOTICES.txt", "jeu d'été")
	wantTexts(t, built["NOTICES.txt"], false, "gfx-rs", "glfw", "purego")
	for _, p := range must(elf.NewFile(strings.NewReader(built["jeu d'été"]))).Progs {
		if p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC {
			t.Errorf("the server is not static: it has %v", p.Type)
		}
	}

	start := time.Now()
	r := launch(t, s.elsewhere("dist/a/b"), "")
	r.await("\n13\n")
	// Only a lower bound, which no slow machine can break.
	if took := time.Since(start); took < 12*time.Second/60 {
		t.Errorf("13 ticks take %v", took)
	}
	r.interrupt()
	r.end(0)
}

// library returns the smallest file that passes for a DLL.
func library() []byte {
	file := make([]byte, 128)
	copy(file, "MZ")
	file[0x3c] = 124
	copy(file[124:], "PE\x00\x00")
	return must(binary.Append(file, binary.LittleEndian, pe.FileHeader{Machine: pe.IMAGE_FILE_MACHINE_AMD64, Characteristics: pe.IMAGE_FILE_DLL}))
}

// releases serves wgpu-native's archive for Windows under /good, and one that is cut short under /cut.
func releases(t *testing.T) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range []string{"lib/wgpu_native.dll", "include/webgpu/webgpu.h", "include/webgpu/wgpu.h"} {
		must(must(w.Create(name)).Write(library()))
	}
	must(0, w.Close())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if size, ok := map[string]int{"/good/": archive.Len(), "/cut/": 100}[strings.TrimSuffix(r.URL.Path, "wgpu-windows-x86_64-msvc-release.zip")]; ok {
			_, _ = w.Write(archive.Bytes()[:size])
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestBuildForWindows(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	if _, err := exec.LookPath("x86_64-w64-mingw32-gcc"); err != nil {
		t.Skip(err)
	}
	s := shippedGame(t)
	s.env = []string{"CC=gcc"}
	s.weft("build --target windows --out out --wgpu "+releases(t)+"/good", 0)
	built := tree(filepath.Join(s.dir, "out"))
	wantNames(t, built, ".weft-build", "NOTICES.txt", "assets.pack", "jeu d'été.exe", "wgpu_native.dll")
	program := must(pe.NewFile(strings.NewReader(built["jeu d'été.exe"])))
	if program.OptionalHeader.(*pe.OptionalHeader64).Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI || built["wgpu_native.dll"] != string(library()) {
		t.Error("the program would open a console, or the library is not the release's")
	}
	symbols := strings.ToLower(strings.Join(must(program.ImportedSymbols()), " "))
	wantTexts(t, symbols, true, "createwindowexw:user32.dll")
	wantTexts(t, symbols, false, ":lib")
}

func TestBuildForAMac(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	// A game with no window needs no C, and so no Mac.
	s := sourceOf(t, "counter")
	s.weft("build --target macos --out out", 0)
	if !strings.HasPrefix(s.read("out/jeu d'été"), "\xcf\xfa\xed\xfe\x0c\x00\x00\x01") {
		t.Error("the program is not Mach-O for arm64")
	}
	// On arm64 the compiler has much to say of the flag against fused arithmetic.
	s.edit("// WALK", "walked++")
	s.weft("build --target macos --out out", 1, `does not build:\n# example.com/game\n.*undefined: walked\n$`)
}

func TestBuildFailuresChangeNothing(t *testing.T) {
	t.Parallel()
	s := shippedGame(t)
	s.write("out/.weft-build", "game\n")
	s.write("out/game", "an earlier build")
	s.write("papers/.weft-build", "game\n")
	s.write("papers/thesis.txt", "years of work")
	s.write("fake.so", "not a library")
	must(0, os.Symlink(".", filepath.Join(s.dir, "here")))
	fails := func(line string, status int, wanted ...string) {
		t.Helper()
		before := tree(filepath.Dir(s.dir))
		if s.weft(line, status, wanted...); !maps.Equal(tree(filepath.Dir(s.dir)), before) {
			t.Fatalf("weft %s has changed the user's files", line)
		}
	}
	fails("build --target windoes", 2, `did you mean "windows"`)
	fails("build --target web --arch arm64", 2, "not for the web")
	fails("build --out=", 2, "empty")
	for _, own := range []string{".", "..", "here"} {
		fails("build --out "+own, 1, "the game's own folder")
	}
	fails("build --out assets/out", 1, "in the asset folder")
	fails("build --out main.go", 1, "is not a folder")
	fails("build --out papers", 1, "papers holds thesis.txt, which no build put there")
	fails("build --target macos --out new/out", 1, "no C compiler for darwin/arm64, which .*glfw needs; build on a Mac")
	fails("build --out out --wgpu fake.so", 1, "fake.so is not a shared library for linux/"+runtime.GOARCH)

	// With no window it needs no cross compiler, and gets as far as the download.
	s.edit(`window.Package{Title: "Shipped <b>"}, `, "", `"github.com/weft-engine/weft/packages/window"`, "")
	url := releases(t)
	fails("build --target windows --out out --wgpu "+url+"/gone", 1, "404 Not Found", "--wgpu can name a copy of wgpu_native.dll")
	fails("build --target windows --out new/out --wgpu "+url+"/cut", 1, "cut short")

	s.edit("func main() {", "func main() { oops()\n")
	fails("build --target server --out out", 1, "does not build", `main\.go:\d+:15: undefined: oops`)
}

func TestBuildChecksTheAssets(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	s := shippedGame(t)
	s.write("assets/blank.motto", "")
	s.weft("build --target server", 1, "blank.motto: a motto cannot be empty", "assets cannot be packed")
	must(0, os.Remove(filepath.Join(s.dir, "assets/blank.motto")))

	s.edit("bytes.ToUpper(m.text)", "bytes.ToUpper(nil)")
	s.weft("build --target server", 1, "not once they are cooked; keep some as they are with --raw")
	s.weft("build --target server --raw *.motto", 0, "files: 3")
	if out := must(exec.Command(filepath.Join(s.dir, "build/server/jeu d'été"), "--frames", "10").Output()); string(out) != "tick 10: ever onward\n" {
		t.Errorf("the game says %q", out)
	}

	// What the program embeds is not shipped twice.
	s.edit(`"bytes"`, `"bytes"; "embed"`, "type motto", "//go:embed assets\nvar files embed.FS\ntype motto")
	s.weft("build --target server", 0, "files: 2")
}

func TestServeBuildsAGame(t *testing.T) {
	onlyInFull(t)
	t.Parallel()
	s := shippedGame(t)
	before := tree(s.dir)
	r := s.start("serve", "--port", "0")
	url := r.await(`(http://127\.0\.0\.1:\d+/)\n`)[0]
	for path, want := range map[string]string{"": "Shipped &lt;b&gt;", "game.wasm": "klauspost/compress/zstd", "assets.pack": "WEFTPACK", "NOTICES.txt": "The Weft Authors"} {
		wantTexts(t, fetch(t, url+path), true, want)
	}
	r.interrupt()
	if r.end(130); !maps.Equal(tree(s.dir), before) {
		t.Error("the game's folder has changed")
	}
}

func TestServeABuild(t *testing.T) {
	t.Parallel()
	s := &source{t: t, dir: t.TempDir(), temp: t.TempDir()}
	s.weft("serve --port 0", 1, "there is no game.*nor is there a web build")
	s.weft("serve --port 70000", 2, "out of range")
	s.write("index.html", "the page")
	s.write("game.wasm", "\x00asm")
	r := s.start("serve", "--port", "0")
	address := r.await(`(http://127\.0\.0\.1:(\d+)/)\n`)
	if page := fetch(t, address[0]); page != "the page" {
		t.Errorf("the page is %q", page)
	}
	s.weft("serve --port "+address[1], 1, "cannot listen on port", "name another with --port")
	r.interrupt()
	r.end(130)
}

func fetch(t *testing.T, url string) string {
	t.Helper()
	response := must(http.Get(url))
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", url, response.Status)
	}
	return string(must(io.ReadAll(response.Body)))
}
