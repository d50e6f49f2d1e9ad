package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

// Purpose selects how many system packages are needed.
type Purpose int

const (
	// ForGames covers building a game and running it, with no GPU if need be.
	ForGames Purpose = iota
	// ForTests adds a virtual display, the GL back end, an arm64 emulator, three fonts, Node with npm, Python, a C++ compiler, Chromium,
	// HAProxy and a parser of Prometheus's format.
	ForTests
)

// SystemPackages installs the Debian packages that are missing for the
// purpose, through sudo unless the user is root, and says so on log. It never
// removes a package. On systems not derived from Debian it only says what is
// needed, and returns nil.
func SystemPackages(ctx context.Context, purpose Purpose, log io.Writer) error {
	wanted := debianPackages(purpose)
	if _, err := os.Stat("/etc/debian_version"); err != nil {
		fmt.Fprintln(log, advice(runtime.GOOS, wanted))
		return nil
	}
	return aptInstall(ctx, wanted, os.Geteuid() == 0, log)
}

func debianPackages(purpose Purpose) []string {
	names := []string{
		"gcc", "libc6-dev", "libx11-dev", "libxrandr-dev", "libxinerama-dev", "libxcursor-dev",
		"libxi-dev", "libxxf86vm-dev", "libgl-dev", "libasound2-dev", "libx11-xcb1", "libvulkan1", "mesa-vulkan-drivers",
	}
	// Older releases have pkg-config in a package that conflicts with this one.
	if !onPath("pkg-config") {
		names = append(names, "pkgconf")
	}
	if purpose == ForTests {
		names = append(names, "xvfb", "xauth", "xdotool", "openbox", "x11-utils", "x11-apps",
			"libegl1", "libegl-mesa0", "libgl1-mesa-dri", "libxfixes3", "qemu-user", "libc6-arm64-cross",
			"fonts-kacst-one", "fonts-lohit-deva", "fonts-lobster", "haproxy", "python3-prometheus-client")
		for _, p := range []struct{ program, name string }{{"node", "nodejs"}, {"npm", "npm"}, {"python3", "python3"}, {"g++", "g++"}, {"chromium", "chromium"}} {
			if !onPath(p.program) {
				names = append(names, p.name)
			}
		}
		// Only the full run builds for Windows, and the compiler is large.
		if os.Getenv("WEFT_FULL") != "" && !onPath("x86_64-w64-mingw32-gcc") {
			names = append(names, "gcc-mingw-w64-x86-64-win32")
		}
	}
	return names
}

func advice(goos string, wanted []string) string {
	switch goos {
	case "darwin":
		return "A window needs Xcode's command line tools (xcode-select --install). Going on without checking."
	case "windows":
		return "A window needs a MinGW-w64 gcc on PATH. Going on without checking."
	}
	return "Weft needs this system's equivalents of these Debian packages. Going on without checking.\n  " +
		strings.Join(wanted, " ")
}

func aptInstall(ctx context.Context, wanted []string, root bool, log io.Writer) error {
	missing, err := notInstalled(ctx, wanted)
	if err != nil || len(missing) == 0 {
		return err
	}
	list := strings.Join(missing, " ")
	apt := []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", "-o", "DPkg::Lock::Timeout=120"}
	if !root {
		if !onPath("sudo") {
			return fmt.Errorf("system packages are missing and there is no sudo; as root, run: apt-get install %s", list)
		}
		apt = slices.Insert(apt, 0, "sudo")
	}
	fmt.Fprintln(log, "Installing missing system packages:", list)
	// One broken third-party source fails the update while the lists that matter are fine.
	if err := run(ctx, log, slices.Concat(apt, []string{"update"})...); err != nil {
		fmt.Fprintf(log, "%v; trying the package lists as they are.\n", err)
	}
	return run(ctx, log, slices.Concat(apt, []string{"install", "-y", "--no-install-recommends", "--no-remove"}, missing)...)
}

func notInstalled(ctx context.Context, wanted []string) ([]string, error) {
	args := append([]string{"--show", "--showformat", `${Package} ${db:Status-Status}\n`}, wanted...)
	out, err := exec.CommandContext(ctx, "dpkg-query", args...).Output()
	// Status 1 only means that some of the names are unknown.
	var exit *exec.ExitError
	if err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		return nil, fmt.Errorf("listing installed packages with dpkg-query: %w", err)
	}
	lines := strings.Split(string(out), "\n")
	return slices.DeleteFunc(slices.Clone(wanted), func(name string) bool {
		return slices.Contains(lines, name+" installed")
	}), nil
}
