package checks

import (
	"archive/zip"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Both ways of installing use this version, since under -trimpath it is all that tells one copy of a module from another in Go's cache.
const publishedVersion = "v0.0.1"

// publish writes the checkout as a module proxy and as a git repository with a tag.
func publish(t *testing.T) (proxy, repository string) {
	t.Helper()
	proxy, repository = t.TempDir(), t.TempDir()
	versions := filepath.Join(proxy, module, "@v")
	if err := os.MkdirAll(versions, 0o777); err != nil {
		t.Fatal(err)
	}
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range repositoryFiles(t) {
		if strings.HasPrefix(name, "bench/peers/") { // It is another module.
			continue
		}
		text := read(t, root, name)
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: module + "@" + publishedVersion + "/" + name})
		if err == nil {
			_, err = entry.Write([]byte(text))
		}
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(filepath.Join(repository, name)), 0o777)); err != nil {
			t.Fatal(err)
		}
		write(t, text, repository, name)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	write(t, packed.String(), versions, publishedVersion+".zip")
	write(t, read(t, root, "go.mod"), versions, publishedVersion+".mod")
	write(t, `{"Version": "`+publishedVersion+`"}`, versions, publishedVersion+".info")
	write(t, publishedVersion+"\n", versions, "list")
	for _, line := range []string{"init -q", "add -f .", "-c user.name=Weft -c user.email=weft@example.com commit -q -m Release", "tag " + publishedVersion} {
		output(t, command(t, repository, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, strings.Fields("git -c core.compression=0 "+line)...))
	}
	return proxy, repository
}

func fileURL(path string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/") }

func TestInstalledToolMakesGames(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it builds for Linux")
	}
	proxy, repository := publish(t)
	output(t, command(t, root, nil, "go", "mod", "download"))
	settings := strings.Split(output(t, command(t, root, nil, "go", "env", "GOMODCACHE", "GOFLAGS")), "\n")
	downloads := fileURL(filepath.Join(settings[0], "cache", "download"))
	// The made-up version must stay out of the real module cache. The two ways share this one, to unpack the other modules once.
	modules := t.TempDir()
	common := []string{
		"GOMODCACHE=" + modules, "GOFLAGS=" + settings[1] + " -trimpath -modcacherw", "GOSUMDB=off", "GOWORK=off",
		"GIT_ALLOW_PROTOCOL=file", "DISPLAY=", "WAYLAND_DISPLAY=",
	}
	games := []string{"empty"}
	if os.Getenv("WEFT_FULL") != "" {
		games = append(games, "platformer", "top-down")
	}
	hashes := map[string]string{}
	for _, way := range []struct {
		name string
		env  []string
	}{
		{"zip", []string{"GOPROXY=" + fileURL(proxy) + "," + downloads, "GONOPROXY=none"}},
		{"git", []string{"GOPROXY=" + downloads, "GONOPROXY=" + module,
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url." + fileURL(repository) + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module}},
	} {
		t.Run(way.name, func(t *testing.T) {
			err := errors.Join(os.RemoveAll(filepath.Join(modules, filepath.Dir(module))), os.RemoveAll(filepath.Join(modules, "cache", "download", module)))
			if err != nil {
				t.Fatal(err)
			}
			home := t.TempDir()
			env, weft := slices.Concat(common, way.env, []string{"GOBIN=" + home, "XDG_DATA_HOME=" + home}), filepath.Join(home, "weft")
			run := func(dir string, args ...string) string { return output(t, command(t, dir, env, args...)) }
			// A version shares no compiled package with the checkout, and without optimising, that takes half the time.
			run(home, "go", "install", "-ldflags=-s -w", "-gcflags="+module+"/...=-dwarf=false -N -l", module+"/cmd/weft@"+publishedVersion)
			if _, err := os.Stat(filepath.Join(modules, "cache", "vcs")); (err == nil) != (way.name == "git") {
				t.Errorf("the engine has come the other way: %v", err)
			}
			if got := run(home, weft, "--version"); !strings.Contains(got, publishedVersion) {
				t.Errorf("--version gives %q", got)
			}
			for _, template := range games {
				name := "gra żółta " + template
				dir := filepath.Join(home, name)
				run(home, weft, "new", name, "--template", template, "--title", "\"); panic(`<b>`) // \\")
				if mod := read(t, dir, "go.mod"); !strings.Contains(mod, module+" "+publishedVersion) || strings.Contains(mod, "replace") {
					t.Errorf("go.mod is:\n%s", mod)
				}
				run(dir, weft, "build", "--target", "linux", "--out", "shipped")
				hash := run(t.TempDir(), filepath.Join(dir, "shipped", name), "--headless", "--frames", "30", "--hash", "--dump", filepath.Join(dir, "world.json"))
				if world := read(t, dir, "world.json"); !strings.Contains(world, `"sprite.Sprite"`) || !strings.Contains(world, `"game.`) {
					t.Errorf("the game's scene has not loaded:\n%s", world)
				}
				if first, seen := hashes[template]; seen && first != hash {
					t.Errorf("%s hashes to %s, and installed the other way to %s", template, hash, first)
				}
				if hashes[template] = hash; len(games) > 1 {
					run(dir, weft, "new-package", "tides")
					run(dir, "go", "test", "./...")
				}
			}
		})
	}
}
