package ship

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/weft-engine/weft/cmd/internal/gobuild"
)

// These are the targets.
const (
	Linux   = "linux"
	Windows = "windows"
	MacOS   = "macos"
	Web     = "web"
	Server  = "server"
)

// Targets lists the targets.
func Targets() []string { return []string{Linux, Windows, MacOS, Web, Server} }

// HostTarget returns the target of this machine.
func HostTarget() string {
	return cmp.Or(map[string]string{"windows": Windows, "darwin": MacOS}[runtime.GOOS], Linux)
}

// A target is a GOOS and a GOARCH.
type target struct{ system, arch string }

func (t target) String() string { return t.system + "/" + t.arch }

// plan settles how the game is built, and fails if this machine cannot do that.
func (j *job) plan(ctx context.Context) error {
	golang, err := gobuild.Open(ctx, j.Project.Dir, j.scratch)
	if err != nil {
		return err
	}
	host := target{golang.Settings.GOHOSTOS, golang.Settings.GOHOSTARCH}
	usual, known := map[string]target{
		Linux: {"linux", "amd64"}, Server: {"linux", "amd64"}, Windows: {"windows", "amd64"}, MacOS: {"darwin", "arm64"}, Web: {"js", "wasm"},
	}[j.Target]
	if !known {
		return fmt.Errorf("there is no target %q", j.Target)
	} else if usual.system == host.system {
		usual = host
	}
	j.target = target{usual.system, cmp.Or(j.Arch, usual.arch)}

	golang.Link = []string{"-s", "-w"}
	j.host = golang.Host()
	if j.Prepare != nil {
		if err := j.Prepare(ctx, j.host.Flags()); err != nil {
			return err
		}
	}
	// This is when Go downloads what is missing.
	_, done := j.Working("finding the packages of " + j.Project.Name)
	defer done()
	golang.Trim = true
	with := func(env ...string) gobuild.Go { return golang.For(j.target.system, j.target.arch, env...) }
	if j.Target == Server {
		golang.Tags = []string{"weftserver"}
	}
	if j.Target == Server || j.Target == Web {
		// A machine that builds only these need not have a C compiler, or the headers of a desktop.
		j.golang, j.host = with("CGO_ENABLED=0"), golang.For(host.system, host.arch, "CGO_ENABLED=0")
		j.program, err = j.golang.List(ctx)
		return err
	}

	if j.program, err = with("CGO_ENABLED=1").List(ctx); err != nil {
		return err
	}
	needsC := slices.IndexFunc(j.program, func(p gobuild.Package) bool {
		// Purego uses cgo only where that is on.
		return !p.Standard && len(p.CgoFiles) > 0 && !strings.HasPrefix(p.ImportPath, "github.com/ebitengine/purego")
	})
	if j.target.system == "windows" && j.program.Links("packages/window") {
		golang.Link = append(golang.Link, "-H=windowsgui")
	}
	switch {
	case needsC >= 0:
		compiler, found := j.target.compiler(ctx, golang.Settings.CC, host)
		if !found {
			return fmt.Errorf("there is no C compiler for %s, which %s needs; %s", j.target, j.program[needsC].ImportPath, j.target.advice(host))
		}
		if j.target.system == "windows" {
			// Otherwise some MinGW builds need its libwinpthread beside the game.
			golang.Link = append(golang.Link, "-extldflags=-static")
		}
		j.golang = with("CGO_ENABLED=1", "CC="+compiler)
	case j.target == host:
		j.golang = with()
	default:
		j.golang = with("CGO_ENABLED=0")
	}
	if j.target == host {
		// Then all is compiled already.
		j.host = j.golang
	} else if os.Getenv("CC") != "" && !host.fits(ctx, golang.Settings.CC) {
		j.host = j.host.For(host.system, host.arch, "CC=")
	}
	return nil
}

func (t target) machine() string {
	return map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[t.arch]
}

// compiler returns the user's own C compiler if it makes code for the target, and otherwise a well-known one.
func (t target) compiler(ctx context.Context, own string, host target) (command string, found bool) {
	candidates := []string{own}
	switch t.system {
	case "windows":
		candidates = append(candidates, t.machine()+"-w64-mingw32-gcc", t.machine()+"-w64-mingw32-clang")
	case "linux":
		candidates = append(candidates, t.machine()+"-linux-gnu-gcc")
	}
	for _, command := range candidates {
		// Apple's compiler makes both kinds of code, and Go tells it which.
		if t.fits(ctx, command) || t.system == "darwin" && host.system == "darwin" && host.fits(ctx, command) {
			return command, true
		}
	}
	return "", false
}

// fits asks a compiler what it makes code for.
func (t target) fits(ctx context.Context, command string) bool {
	words := gobuild.Split(command)
	if len(words) == 0 {
		return false
	}
	out, err := exec.CommandContext(ctx, words[0], append(words[1:], "-dumpmachine")...).Output()
	triple := strings.NewReplacer("arm64", "aarch64", "mingw", "windows", "macos", "darwin").Replace(string(out))
	return err == nil && strings.HasPrefix(triple, t.machine()) && strings.Contains(triple, t.system)
}

func (t target) advice(host target) string {
	switch {
	case t.system == "darwin" && host.system == "darwin":
		return "run xcode-select --install"
	case t.system == "darwin":
		return "build on a Mac, or set CC to a cross compiler that has Apple's SDK"
	case t.system == "windows" && t.arch == "arm64":
		return "install llvm-mingw, or set CC"
	case t.system == "windows":
		return "install MinGW-w64 (on Debian and Ubuntu: apt install gcc-mingw-w64-x86-64), or set CC"
	case t == host:
		return "run weft doctor to see what to install"
	}
	return "build on such a machine, or set CC to a cross compiler that has its X11 and ALSA libraries"
}
