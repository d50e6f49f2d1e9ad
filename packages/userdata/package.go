// Package userdata finds the folder where a game keeps what belongs to its player: saves, settings, logs and captures.
package userdata

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
)

// Package adds the folder. The packages that write there bring it.
type Package struct {
	// Game names the folder. It is the program's file name if empty, so set it before the game has players.
	Game string
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "userdata"} }

// Register adds the resource "userdata.Folder" and the flag --data-dir.
func (p Package) Register(r *core.Registrar) {
	game := cmp.Or(p.Game, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	if p.Game != "" && !Portable(game) {
		r.Fail(fmt.Errorf("the option Game is %q, and must be a name that a folder can have on every system", game))
	}
	folder := core.Resource(r, Folder{game: game}, core.Doc("Where the player's files are."), core.Presentation(), core.Hidden())
	r.PresentationFlags().StringVar(&folder.given, "data-dir", "", "keep saves, settings and logs in `DIR`, not in the user's data folder")
}

// Portable reports whether a name can be that of a file or folder on every system. Windows is the strictest:
// it refuses some punctuation, a dot or space at the end, and the names of its devices, such as "con" and "nul.txt".
func Portable(name string) bool {
	device, _, _ := strings.Cut(strings.ToLower(name), ".")
	device = strings.TrimRight(device, " ")
	if port := []rune(device); len(port) == 4 && strings.ContainsRune("0123456789¹²³", port[3]) {
		device = string(port[:3]) + "N"
	}
	return name != "" && strings.TrimRight(name, ". ") == name &&
		!strings.ContainsFunc(name, func(c rune) bool { return c < ' ' || strings.ContainsRune(`/\:*?"<>|`, c) }) &&
		!slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$", "comN", "lptN"}, device)
}

// Folder is the presentation resource that knows where the player's files are. It is valid from Startup on.
type Folder struct{ game, given string }

// Path returns the path of a folder or file inside the game's folder, or of that folder itself. It creates nothing.
func (f *Folder) Path(parts ...string) (string, error) {
	root := f.given
	if root == "" {
		base, err := dataHome()
		if err != nil {
			return "", fmt.Errorf("there is no user's data folder: %w; name one with --data-dir", err)
		}
		root = filepath.Join(base, f.game)
	}
	return filepath.Join(append([]string{root}, parts...)...), nil
}

func dataHome() (string, error) {
	switch runtime.GOOS {
	case "windows", "darwin":
		return os.UserConfigDir()
	}
	if given := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(given) {
		return given, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
