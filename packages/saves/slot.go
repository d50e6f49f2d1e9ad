package saves

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/weft-engine/weft/packages/userdata"
)

// Details is what a game says of a save, for its load menu. It can take up to 1 MiB.
type Details struct {
	Title  string            `json:"title" doc:"What a menu shows."`
	Values map[string]string `json:"values,omitempty" doc:"Anything else that a menu needs, such as the level."`
}

// A Slot describes one saved game.
type Slot struct {
	Name string `json:"name" doc:"The slot's name."`
	Details
	UnixMilli int64   `json:"unix_milli" doc:"When it was saved, in milliseconds since 1970."`
	Tick      uint64  `json:"tick" doc:"The simulation's clock."`
	Seconds   float64 `json:"seconds" doc:"The simulated time that had been played."`
	Game      string  `json:"game_version" doc:"The version of the last package that has one, which is normally the game's own."`
	Bytes     int64   `json:"bytes" doc:"The size of the file."`
	Problem   string  `json:"problem,omitempty" doc:"What is wrong with the file, as far as its start shows; empty if nothing."`
}

// Time returns when the game was saved.
func (s Slot) Time() time.Time { return time.UnixMilli(s.UnixMilli) }

// Slots is the resource that lists the saved games, for tick systems and PreRender alike. It is filled before the game's own
// Startup systems, and again after each request. Like input, it is recorded, and left out of hashes and snapshots.
type Slots struct {
	All []Slot `weft:"readonly" doc:"Each slot, newest first."`
}

// Find returns the slot with a name, and whether there is one.
func (s Slots) Find(name string) (Slot, bool) {
	i := slices.IndexFunc(s.All, func(slot Slot) bool { return sameName(slot.Name, name) })
	if i < 0 {
		return Slot{}, false
	}
	return s.All[i], true
}

// MaxName is the most bytes in a slot's name. Longer text belongs in the title.
const MaxName = 64

func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("a slot needs a name")
	case len(name) > MaxName:
		return fmt.Errorf("a slot's name can have at most %d bytes, and this one has %d", MaxName, len(name))
	case !utf8.ValidString(name):
		return errors.New("a slot's name must be UTF-8")
	}
	return nil
}

func sameName(a, b string) bool { return strings.EqualFold(a, b) }

// stemOf returns what the name of a new slot's file starts with. It has only characters that every file system keeps as they
// are, so no name reaches another folder, a device, or the file of a slot that only some systems would tell apart.
func stemOf(name string) string {
	var stem strings.Builder
	for i, c := range []byte(name) {
		letter := c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		if letter || c >= '0' && c <= '9' || c == '-' || c == '_' || c == ' ' && i > 0 && i < len(name)-1 {
			stem.WriteByte(c)
		} else {
			fmt.Fprintf(&stem, "%%%02x", c)
		}
	}
	plain := strings.ToLower(stem.String())
	if !userdata.Portable(plain) {
		return fmt.Sprintf("%%%02x%s", plain[0], plain[1:])
	}
	return plain
}

// nameOf undoes stemOf, and also takes the stem of a file that a player has copied or renamed.
func nameOf(stem string) string {
	if name, err := url.PathUnescape(stem); err == nil && utf8.ValidString(name) {
		return name
	}
	return stem
}
