package userdata_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/userdata"
)

func pathIn(t *testing.T, p userdata.Package, args ...string) (string, error) {
	t.Helper()
	app, err := core.New(args, p)
	if err != nil {
		return "", err
	}
	defer app.Close()
	return archetypes.Resource[userdata.Folder](app.World()).Path("saves", "a")
}

func TestTheFlagNamesTheFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	got, err := pathIn(t, userdata.Package{Game: "Moths"}, "--data-dir", dir)
	if want := filepath.Join(dir, "saves", "a"); got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("asking for a path made the folder")
	}
}

func TestTheUsersFolder(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("these variables are those of Linux")
	}
	home := t.TempDir()
	program := filepath.Base(os.Args[0])
	for _, c := range []struct{ home, xdg, game, want string }{
		{home, "", "Moths", home + "/.local/share/Moths/saves/a"},
		{home, "relative", "Moths", home + "/.local/share/Moths/saves/a"},
		{"", home + "/data", "Moths", home + "/data/Moths/saves/a"},
		{"", home, "", home + "/" + program + "/saves/a"},
		{"", "", "Moths", "name one with --data-dir"},
	} {
		t.Setenv("HOME", c.home)
		t.Setenv("XDG_DATA_HOME", c.xdg)
		if got, err := pathIn(t, userdata.Package{Game: c.game}); got != c.want && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%+v gave %s, %v", c, got, err)
		}
	}
}

func TestANameThatSomeSystemRefuses(t *testing.T) {
	for _, game := range []string{"..", "a/b", `a\b`, "Moths: Night", "Moths.", "Moths ", "a\nb", "CON", "com1.game"} {
		if _, err := pathIn(t, userdata.Package{Game: game}, "--data-dir", t.TempDir()); !strings.Contains(fmt.Sprint(err), "must be a name that a folder can have") {
			t.Errorf("%q gave %v", game, err)
		}
	}
}
