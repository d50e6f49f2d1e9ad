package saves_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/saves"
)

func flipped(data []byte, at int) []byte {
	data = slices.Clone(data)
	data[at] ^= 4
	return data
}

// resealed gives an edited file the right checksums again, as far as it can find their places.
func resealed(data []byte) []byte {
	data = slices.Clone(data)
	seal := func(end int) {
		if end >= 0 && end+4 <= len(data) {
			binary.LittleEndian.PutUint32(data[end:], crc32.Checksum(data[:end], crc32.MakeTable(crc32.Castagnoli)))
		}
	}
	if len(data) > 9 {
		length, n := binary.Uvarint(data[9:])
		seal(9 + n + int(length%(1<<20)))
	}
	seal(len(data) - 4)
	return data
}

func TestADamagedSaveFallsBackAndNeverDisplacesTheGoodCopy(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil, swarm())
	g.step(5).save("a")
	g.step(5).save("a")
	good, latest := contents(t, dir, "a.save.previous"), contents(t, dir, "a.save")
	for _, c := range []struct {
		data   []byte
		why    string
		listed bool
	}{
		{nil, "a.save: ", true},
		{[]byte{}, "is empty", true},
		{latest[:5], "cut short", true},
		{latest[:20], "cut short", true},
		{latest[:len(latest)-1], "cut short", true},
		{append(slices.Clone(latest), 0), "past its end", true},
		{make([]byte, len(latest)), "not a saved game", true},
		{flipped(latest, 8), "checksum", true},
		{flipped(latest, len(latest)/2), "checksum", false},
	} {
		if put(t, dir, "a.save", c.data); c.data == nil {
			must(t, os.Remove(filepath.Join(dir, "saves", "a.save")))
		}
		equal(t, "the tick", g.load("a", c.why), 5)
		slots, err := saves.List(filepath.Join(dir, "saves"))
		must(t, err)
		equal(t, "the list shows the previous copy", strings.Contains(slots[0].Problem, c.why) && slots[0].Tick == 5, c.listed)
		g.step(1).save("a")
		equal(t, "the previous copy is the good one", bytes.Equal(contents(t, dir, "a.save.previous"), good), true)
		equal(t, "the tick of the new save", g.load("a"), 6)
	}

	put(t, dir, "a.save", latest[:40])
	put(t, dir, "a.save.previous", flipped(good, 100))
	g.refuse("a", "a.save: the file is cut short", "a.save.previous: the file is damaged")
	must(t, os.Remove(filepath.Join(dir, "saves", "a.save.previous")))
	g.refuse("a", "no previous copy")
	equal(t, "the slots", g.slots(), []string{"a"})
}

func TestEveryDamageIsNoticed(t *testing.T) {
	dir := t.TempDir()
	start(t, dir, nil, swarm()).step(3).save("a")
	data := contents(t, dir, "a.save")
	for i := range data {
		_, flipErr := saves.Inspect(flipped(data, i))
		if _, cutErr := saves.Inspect(data[:i]); flipErr == nil || cutErr == nil {
			t.Fatalf("at byte %d, a flip gave %v and a cut gave %v", i, flipErr, cutErr)
		}
	}
}

func TestANewerFormatIsRefusedAndKept(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil)
	g.save("a")
	g.save("a")
	newer := resealed(flipped(contents(t, dir, "a.save"), 8))
	put(t, dir, "a.save", newer)
	g.refuse("a", "a.save: it has format version 5")
	g.save("a")
	equal(t, "the kept file", contents(t, dir, filesIn(t, dir)[1]), newer)
}

func TestWhatIsNoSaveIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil)
	put(t, dir, "huge.save", nil)
	must(t, errors.Join(os.Truncate(filepath.Join(dir, "saves", "huge.save"), saves.MaxBytes+1), os.Mkdir(filepath.Join(dir, "saves", "folder.save"), 0o777)))
	for slot, want := range map[string]string{"huge": "larger than 1024 MiB", "folder": "not a file"} {
		g.refuse(slot, slot+".save", want)
		wantError(t, saves.Save(g.World(), slot, saves.Details{}), want)
	}
	blocked := start(t, filepath.Join(dir, "saves", "huge.save"), nil)
	wantError(t, saves.Save(blocked.World(), "a", saves.Details{}), "huge.save")
}

func TestInspect(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, nil, swarm()).step(3)
	must(t, saves.Save(g.World(), "Slot 1", saves.Details{Title: "Dusk"}))
	summary, err := saves.Inspect(contents(t, dir, "slot 1.save"))
	must(t, err)
	text, err := json.Marshal(summary)
	must(t, err)
	wantError(t, errors.New(string(text)), `{"version":1,"name":"Slot 1","title":"Dusk",`, `"tick":3,"seconds":0.05,"game_version":"1.2"`,
		`"tick_rate":60,"sections":{"assets":`, `"entities":3`, `"game.moth":{"version":1,"fields":["Wings","Trail","age"],"count":3}`)
}

func FuzzFile(f *testing.F) {
	dir := f.TempDir()
	g := start(f, dir, nil, swarm()).step(2)
	must(f, saves.Save(g.World(), "a", saves.Details{Title: "t", Values: map[string]string{"k": "v"}}))
	f.Add(contents(f, dir, "a.save"))
	f.Add([]byte("WEFTSAVE\x01\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = resealed(data)
		put(t, dir, "a.save", data)
		_, inspectErr := saves.Inspect(data)
		g := start(t, dir, nil, swarm())
		before := g.hash()
		if _, err := saves.Load(g.World(), "a"); err == nil {
			must(t, inspectErr)
			g.step(1)
		} else {
			equal(t, "the hash after a failed load", g.hash(), before)
		}
	})
}
