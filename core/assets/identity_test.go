package assets_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/zeebo/xxh3"
)

const someID = "0b7e2c1a-55d4-4f0e-9a3b-6c1d2e3f4a5b"

func TestAnIDIsAUUIDOfThePath(t *testing.T) {
	want := xxh3.HashString128("art/hero.png").Bytes()
	want[6], want[8] = want[6]&0x0f|0x80, want[8]&0x3f|0x80
	id := assets.IDFor(`Art\Hero.PNG`)
	equal(t, id, want)
	equal(t, uint64(assets.Named[Text]("art/hero.png")), xxh3.Hash(want[:])|1)
	equal(t, assets.Named[Text](""), 0)
	back, err := assets.ParseID("{" + strings.ToUpper(id.String()) + "}")
	must(t, err)
	equal(t, back, id)
}

func TestEverySpellingOfAPathIsOneAsset(t *testing.T) {
	folder := newRig(t, files{"Art/Tile.txt": "tile", "Été/ΟΔΟΣ.txt": "road", "Art/ spaced.txt": "spaced"}).start()
	for _, g := range []*rig{folder, folder.packed().start()} {
		for file, spellings := range map[string][]string{
			"Art/Tile.txt":    {"art/tile.txt", "ART/TILE.TXT", `art\tile.txt`, "art\tile.txt", "./art//tile.txt", " art/x/../tile.txt "},
			"Été/ΟΔΟΣ.txt":    {"été/οδος.txt", "ÉTÉ/οδοσ.txt"},
			"Art/ spaced.txt": {"art/spaced.txt"},
		} {
			for _, path := range append(spellings, file) {
				h := g.outside().Handle(path)
				equal(t, h, assets.Named[Text](file))
				equal(t, h, assets.Named[Text](path))
				equal(t, g.outside().Path(h), file)
				_, err := g.outside().Wait(h)
				must(t, err)
			}
			equal(t, g.loadsOf(file), 1)
		}
	}
}

func TestNamesThatDifferOnlyInCaseAreAnError(t *testing.T) {
	g := newRig(t, files{"a.txt": "1", "A.txt": "2", "art/b.txt": "3", "Art/b.txt": "4", "Art/c.txt": "5"}).start()
	if g.get("a.txt") == "1" || g.get("a.txt") == "2" {
		t.Skip("this file system ignores letter case")
	}
	has(t, g.get("a.txt"), "A.txt and a.txt differ only in letter case")
	has(t, g.get("art/b.txt"), "Art/b.txt and art/b.txt differ only in letter case")
	equal(t, g.get("art/c.txt"), "5")
	equal(t, len(g.library.Check(nil)), 2)
}

func TestAMovedFileKeepsItsHandle(t *testing.T) {
	folder := newRig(t, files{"old/a.txt": "moved", "user.txt": "need old/a.txt"})
	folder.move("old/a.txt", "new/b.txt")
	folder.start()
	for _, g := range []*rig{folder, folder.packed().start()} {
		of, h := g.outside(), assets.Named[Text]("old/a.txt")
		equal(t, body(of, h), "moved")
		equal(t, of.Handle("OLD/a.txt"), h)
		equal(t, of.Handle("new/b.txt"), h)
		equal(t, of.Path(h), "new/b.txt")
		equal(t, of.Get(of.Handle("user.txt")).Needs, []handle{h})
		equal(t, body(of, assets.Named[Text]("new/b.txt")), "moved")
		f, found := g.library.File(uint64(h))
		equal(t, fmt.Sprint(f.Path, f.ID, f.Pinned, found), fmt.Sprint("new/b.txt", assets.IDFor("old/a.txt"), true, true))
	}
}

func TestANewFileWinsTheOldPath(t *testing.T) {
	folder := newRig(t, files{"a.txt": "moved"})
	folder.move("a.txt", "b.txt")
	folder.write("a.txt", "new")
	folder.start()
	for _, order := range [][]string{{"a.txt", "b.txt"}, {"b.txt", "a.txt"}} {
		for _, g := range []*rig{folder.again().start(), folder.packed().start()} {
			for _, path := range order {
				equal(t, g.get(path), map[string]string{"a.txt": "new", "b.txt": "moved"}[path])
				equal(t, g.outside().Handle(path), assets.Named[Text](path))
			}
		}
	}
}

func TestACopyWithTheSameUUIDIsAnotherAsset(t *testing.T) {
	g := newRig(t, files{"z.txt": "first", "z.txt.meta": meta("z.txt"), "copy.txt": "copy", "copy.txt.meta": meta("z.txt")}).start()
	equal(t, g.get("copy.txt")+g.get("z.txt"), "copyfirst")
	has(t, g.library.Check(nil), "warning: z.txt: it has the same UUID as copy.txt")
}

func TestAScenesTableFindsAMovedFile(t *testing.T) {
	g := newRig(t, files{
		"far/b.txt": "pinned", "far/b.txt.meta": `{"id": "` + someID + `"}`, "a.txt": "usurper", "plain.txt": "plain",
		"s.scene.json": `{"assets": {"a.txt": "` + someID + `"}, "resources": {"game.Shelf": {"texts": ["a.txt", "plain.txt"]}}}`,
	})
	g.move("plain.txt", "far/plain.txt")
	g.start("--scene", "s.scene.json")
	shelf := archetypes.Resource[Shelf](g.app.World())
	g.inTick(func(of *texts) { equal(t, body(of, shelf.Texts[0])+body(of, shelf.Texts[1]), "pinnedplain") })
	var dump bytes.Buffer
	must(t, g.app.Dump(&dump))
	has(t, &dump, `["far/b.txt", "far/plain.txt"]`, someID)
}

func TestAHandleWithNoKnownNameSurvivesAFile(t *testing.T) {
	g := newRig(t, files{"asset#z.txt": "odd"}).start()
	of, h := g.outside(), assets.Named[Text]("nowhere.txt")
	equal(t, of.Path(h), fmt.Sprintf("asset#%x", uint64(h)))
	equal(t, of.Handle(of.Path(h)), h)
	has(t, of.Err(h), "assets.Named")
	equal(t, g.get("asset#z.txt"), "odd")
	has(t, g.get("asset#0"), `no asset "asset#0"`)
}

func savedMetas() []string {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(`{"id": "` + someID + `"}`)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return []string{
		string(wide),
		"\ufeff{\r\n\"Version\": 1.0, // of the format\r\n\"ID\": \"" + strings.ToUpper(someID) + "\",\r\n}\r\n",
		`{"id": "{` + someID + `}", "filter": "nearest"}`,
		`{"version": "1", "id": "` + strings.ReplaceAll(someID, "-", "") + `"}`,
	}
}

func TestMetaFilesAsPeopleSaveThem(t *testing.T) {
	for _, text := range savedMetas() {
		id, err := assets.ReadMeta("a.meta", []byte(text))
		must(t, err)
		equal(t, id.String(), someID)
	}
}

func TestBadMetaFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "a.txt.meta",
		"[]":                                   `a.txt.meta:1: a .meta file needs an "id"`,
		"{\n\"id\": 7}":                        `needs an "id"`,
		"{\n\"id\": \"seven\"}":                `a.txt.meta:2: "seven" is not a UUID`,
		"{\n\n\"version\": 2, \"id\": \"\"}":   "a.txt.meta:3: the version is 2",
		"{\"id\": \"" + someID + "\"\n<<<<<<<": "a.txt.meta:2",
		string(assets.Meta(assets.ID{})):       "all zeros",
		strings.Repeat(" ", 70_000):            "a.txt.meta: it is larger than 64 KiB",
	} {
		g := newRig(t, files{"a.txt": "a", "a.txt.meta": text}).start()
		has(t, g.get("a.txt"), want)
		has(t, g.library.Check(nil), want)
	}
}

func FuzzReadMeta(f *testing.F) {
	for _, text := range savedMetas() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		id, err := assets.ReadMeta("a.meta", data)
		if err != nil {
			has(t, err, "a.meta")
			return
		}
		again, err := assets.ReadMeta("a.meta", assets.Meta(id))
		must(t, err)
		equal(t, again, id)
	})
}
