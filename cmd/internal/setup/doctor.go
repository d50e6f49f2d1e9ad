package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	leastGo         = "go1.26"
	windowsCompiler = "x86_64-w64-mingw32-gcc"
)

// A Finding is the state of one thing that Weft needs.
type Finding struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Optional is set for what a game can be built and run without.
	Optional bool `json:"optional"`
	// Detail is what was found, or what is wrong. Advice says how to get it, and is empty if all is well.
	Detail string `json:"detail"`
	Advice string `json:"advice,omitempty"`
}

func (f Finding) found(detail string) Finding {
	f.OK, f.Detail, f.Advice = true, detail, ""
	return f
}

func (f Finding) lacking(detail string) Finding {
	f.Detail = detail
	return f
}

// A Machine is what [Machine.Examine] cannot learn from programs and the environment.
type Machine struct {
	// OS is a GOOS. Family is a Linux system's ID and ID_LIKE, as [Family] gives them.
	OS     string
	Family []string
	// GPU opens a device as a game would, and describes it.
	GPU func() (name string, software bool, err error)
}

// Family returns the names of this Linux distribution and of those that it derives from.
func Family() (names []string) {
	text, _ := os.ReadFile("/etc/os-release")
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, "="); key == "ID" || key == "ID_LIKE" {
			names = append(names, strings.Fields(strings.Trim(value, "\"'\n"))...)
		}
	}
	return names
}

// install gives the command that installs some packages, by their names on Debian, Fedora and Arch.
func (m Machine) install(debian, fedora, arch string) string {
	switch {
	case slices.Contains(m.Family, "debian"):
		return "sudo apt-get install " + debian
	case slices.Contains(m.Family, "fedora"):
		return "sudo dnf install " + fedora
	case slices.Contains(m.Family, "arch"):
		return "sudo pacman -S " + arch
	}
	return "install this system's equivalents of Debian's " + debian
}

// Examine looks for all that building and running a game takes. It changes nothing, and uses no network.
func (m Machine) Examine(ctx context.Context) []Finding {
	toolchain, env := m.goToolchain(ctx)
	compiler, cc := m.compiler(ctx, env)
	findings := []Finding{toolchain, compiler}
	if m.OS == "linux" {
		findings = append(findings, m.x11(ctx, cc), m.alsa(ctx, cc))
	}
	findings = append(append(findings, m.gpu()...), m.display())
	if m.OS != "windows" {
		findings = append(findings, m.crossCompiler())
	}
	return findings
}

// ask runs a program away from any module, and returns its standard output, or what it complains of.
func ask(ctx context.Context, input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = os.TempDir(), strings.NewReader(input), &complaint, time.Second
	out, err := cmd.Output()
	if first, _, _ := strings.Cut(strings.TrimSpace(complaint.String()), "\n"); err != nil && first != "" {
		err = fmt.Errorf("%s", first)
	}
	return string(out), err
}

func (m Machine) goToolchain(ctx context.Context) (Finding, map[string]string) {
	f, env := Finding{Name: "Go", Advice: "install Go " + leastGo[2:] + " or later from https://go.dev/dl, and put it on PATH"}, map[string]string{}
	if !onPath("go") {
		return f.lacking("there is no go on PATH"), env
	}
	out, err := ask(ctx, "", "go", "env", "-json", "GOVERSION", "GOTOOLCHAIN", "CC", "CGO_ENABLED")
	if err == nil {
		err = json.Unmarshal([]byte(out), &env)
	}
	have, _, _ := strings.Cut(strings.TrimPrefix(env["GOVERSION"], "devel "), " ")
	switch {
	case err != nil:
		return f.lacking("go env fails: " + err.Error()), env
	case version.Compare(have, leastGo) >= 0:
		return f.found(have), env
	case strings.HasSuffix(env["GOTOOLCHAIN"], "auto"):
		return f.found(have + ", which fetches " + leastGo + " for a game"), env
	}
	return f.lacking(have + " is too old"), env
}

// compiler also returns the command that checks C on its standard input, or nil.
func (m Machine) compiler(ctx context.Context, env map[string]string) (Finding, []string) {
	f, cc := Finding{Name: "C compiler", Advice: m.install("gcc libc6-dev", "gcc glibc-devel", "gcc")}, []string{"gcc"}
	switch m.OS {
	case "darwin":
		f.Advice, cc = "xcode-select --install", []string{"clang"}
	case "windows":
		f.Advice = "install a MinGW-w64 gcc, as from https://www.msys2.org, and put it on PATH"
	}
	if chosen := strings.Trim(env["CC"], `"'`); onPath(chosen) {
		cc = []string{chosen}
	} else if words := strings.Fields(chosen); len(words) > 0 {
		cc = words
	}
	path, err := exec.LookPath(cc[0])
	if err != nil {
		return f.lacking("there is no " + cc[0] + " on PATH; a window needs it"), nil
	}
	cc = slices.Concat(cc, strings.Fields(os.Getenv("CGO_CPPFLAGS")+" "+os.Getenv("CGO_CFLAGS")), []string{"-fsyntax-only", "-x", "c", "-"})
	if _, err := ask(ctx, "#include <stdlib.h>\n", cc...); err != nil {
		return f.lacking(path + " does not work: " + err.Error()), nil
	} else if env["CGO_ENABLED"] == "0" {
		f.Advice = "unset CGO_ENABLED, or run: go env -u CGO_ENABLED"
		return f.lacking("CGO_ENABLED is 0, so games are built with no window"), cc
	}
	return f.found(path), cc
}

// headers includes the first before each, since X11's extensions do not compile alone.
func headers(ctx context.Context, f Finding, cc []string, names ...string) Finding {
	if cc == nil {
		return f.lacking("cannot be checked without a C compiler")
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, err := ask(ctx, "#include <"+names[0]+">\n#include <"+name+">\n", cc...)
		return err == nil
	})
	if len(missing) > 0 {
		return f.lacking("the compiler finds no " + strings.Join(missing, ", "))
	}
	return f.found("found")
}

func (m Machine) x11(ctx context.Context, cc []string) Finding {
	return headers(ctx, Finding{Name: "X11 headers", Advice: m.install(
		"libx11-dev libxrandr-dev libxinerama-dev libxcursor-dev libxi-dev libxxf86vm-dev libgl-dev",
		"libX11-devel libXrandr-devel libXinerama-devel libXcursor-devel libXi-devel libXxf86vm-devel libglvnd-devel",
		"libx11 libxrandr libxinerama libxcursor libxi libxxf86vm libglvnd")}, cc,
		"X11/Xlib.h", "X11/extensions/Xrandr.h", "X11/extensions/Xinerama.h", "X11/Xcursor/Xcursor.h", "X11/extensions/XInput2.h",
		"X11/extensions/xf86vmode.h", "GL/glx.h")
}

func (m Machine) alsa(ctx context.Context, cc []string) Finding {
	f := Finding{Name: "ALSA headers", Advice: m.install("libasound2-dev pkg-config", "alsa-lib-devel pkgconf-pkg-config", "alsa-lib pkgconf")}
	checked := headers(ctx, f, cc, "alsa/asoundlib.h")
	if _, err := ask(ctx, "", "pkg-config", "--exists", "alsa"); checked.OK && err != nil {
		return f.lacking("pkg-config is missing, or does not know alsa; sound needs it")
	}
	return checked
}

func (m Machine) gpu() []Finding {
	library := Finding{Name: "wgpu-native", Advice: "weft setup"}
	adapter := Finding{Name: "GPU", Advice: "update the GPU's driver"}
	if m.OS == "linux" {
		adapter.Advice = "install the GPU's Vulkan driver, or Mesa's, which has one in software too: " +
			m.install("libvulkan1 mesa-vulkan-drivers", "vulkan-loader mesa-vulkan-drivers", "vulkan-icd-loader vulkan-swrast")
	}
	name, software, err := m.GPU()
	switch {
	case err != nil && strings.Contains(err.Error(), "wgpu-native "+WGPUVersion+" was not found"):
		dir, _ := WGPUFolder()
		if _, missing := os.Stat(dir); os.Getenv("WEFT_WGPU") != "" {
			library.Advice = "point WEFT_WGPU at the library, or unset it and run: weft setup"
		} else if missing == nil {
			library.Advice = "weft setup --force"
		}
		_, places, _ := strings.Cut(err.Error(), "\n")
		adapter.Advice = ""
		return []Finding{library.lacking(WGPUVersion + " was not found:\n" + places), adapter.lacking("cannot be checked without wgpu-native")}
	case err != nil:
		adapter = adapter.lacking(err.Error())
	case software:
		adapter = adapter.found(name + ", in software, which is slow")
	default:
		adapter = adapter.found(name)
	}
	return []Finding{library.found(WGPUVersion), adapter}
}

func (m Machine) display() Finding {
	f := Finding{Name: "Display", Optional: true, Advice: "run in a desktop session or under xvfb-run; --headless and `weft serve` need none"}
	display := os.Getenv("DISPLAY")
	number, _, _ := strings.Cut(strings.TrimPrefix(display, ":"), ".")
	switch {
	case m.OS == "darwin" || m.OS == "windows":
		return f.found("the desktop")
	case display == "" && os.Getenv("WAYLAND_DISPLAY") != "":
		f.Advice = "turn XWayland on: " + m.install("xwayland", "xorg-x11-server-Xwayland", "xorg-xwayland")
		return f.lacking("there is Wayland, but windows need X11, and DISPLAY is not set")
	case display == "":
		return f.lacking("DISPLAY is not set, so no window can open")
	case display[0] == ':':
		if _, err := os.Stat(filepath.Join("/tmp/.X11-unix", "X"+number)); err != nil {
			return f.lacking("DISPLAY is " + display + ", but there is no sign of that X server")
		}
	}
	return f.found(display)
}

func (m Machine) crossCompiler() Finding {
	f := Finding{Name: "Windows compiler", Optional: true, Advice: m.install("gcc-mingw-w64-x86-64-win32", "mingw64-gcc", "mingw-w64-gcc")}
	if m.OS == "darwin" {
		f.Advice = "brew install mingw-w64"
	}
	path, err := exec.LookPath(windowsCompiler)
	if err != nil {
		return f.lacking("there is no " + windowsCompiler + " on PATH; `weft build --target windows` needs it")
	}
	return f.found(path)
}
