package sprite_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func encoded(t *testing.T, format string) []byte {
	var out bytes.Buffer
	img := fill(32, 32, quarters(16))
	err := map[string]func() error{
		"png":  func() error { return png.Encode(&out, img) },
		"jpeg": func() error { return jpeg.Encode(&out, img, &jpeg.Options{Quality: 100}) },
		"gif":  func() error { return gif.Encode(&out, img, nil) },
	}[format]()
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// withOrientation gives a JPEG the Exif block that a camera would.
func withOrientation(jpeg []byte, orientation byte) []byte {
	exif := append([]byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), orientation, 0, 0, 0, 0, 0, 0)
	return slices.Concat(jpeg[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, exif, jpeg[2:])
}

func TestFilesAreShownAsAViewerShowsThem(t *testing.T) {
	files := fstest.MapFS{"art/a.png": {Data: encoded(t, "png")}, "really-a-png.jpg": {Data: encoded(t, "png")}}
	upright := [4]render.Color{red, green, blue, yellow}
	want := map[string][4]render.Color{`art\a.png`: upright, "./Art/A.png": upright, "really-a-png.jpg": upright}
	for i, corners := range [][4]render.Color{
		upright, {green, red, yellow, blue}, {yellow, blue, green, red}, {blue, yellow, red, green},
		{red, blue, green, yellow}, {blue, red, yellow, green}, {yellow, green, blue, red}, {green, yellow, red, blue},
	} {
		name := fmt.Sprint("photo", i+1, ".jpg")
		files[name], want[name] = &fstest.MapFile{Data: withOrientation(encoded(t, "jpeg"), byte(i+1))}, corners
	}
	s := newStage(t, mounted{files})
	for name, corners := range want {
		e := s.world.Spawn(sprite.Sprite{Image: s.images.Load(name)})
		p := s.Shot()
		for i, area := range []image.Rectangle{at(-14, 2, -2, 14), at(2, 2, 14, 14), at(-14, -14, -2, -2), at(2, -14, 14, -2)} {
			p.Expect(area, corners[i], 4)
		}
		if s.must(s.world.Despawn(e)); t.Failed() {
			t.Fatal("in", name)
		}
	}
}

func TestABadImageNamesItsFileAndCause(t *testing.T) {
	good := encoded(t, "png")
	huge := slices.Clone(good)
	binary.BigEndian.PutUint32(huge[16:], 100_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	flipped := slices.Clone(good)
	flipped[len(good)-20] ^= 1
	sound, _ := (&cooked.File{Kind: "sound"}).MarshalBinary()
	files := fstest.MapFS{
		"good.png": {Data: good}, "empty.png": {}, "cut.png": {Data: good[:20]}, "flipped.png": {Data: flipped}, "huge.png": {Data: huge},
		"cut.jpg": {Data: encoded(t, "jpeg")[:100]}, "anim.png": {Data: encoded(t, "gif")}, "notes.png": {Data: []byte("hello")},
		"folder": {Mode: fs.ModeDir}, "sound.png": {Data: sound},
	}
	app, err := core.New(nil, mounted{files})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	images := sprite.NewImages(app.World())
	for name, cause := range map[string]string{
		"empty.png": "empty", "cut.png": "cut short", "flipped.png": "cannot be read", "huge.png": "100000x32", "cut.jpg": "cut short",
		"anim.png": "a GIF", "notes.png": "neither", "god.png": `did you mean "good.png"`, "../good.png": "out of the asset folder",
		"folder": "no asset", "sound.png": `cooked by the loader "sound"`,
	} {
		if err := images.Err(images.Load(name)); err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v; want an error with %q", name, err, cause)
		}
	}
	if _, err := images.Add("flat", image.NewRGBA(image.Rect(0, 0, 5, 0))); err == nil {
		t.Error("an empty image was added")
	}
}

// mounted is a package that gives a game its files.
type mounted struct{ fs.FS }

func (mounted) Info() core.Info {
	return core.Info{Name: "mounted", Needs: []core.Package{sprite.Package{}}}
}
func (m mounted) Register(r *core.Registrar) { core.Needed[assets.Library](r).Mount(m.FS) }

func TestACookedImageDrawsTheSamePixels(t *testing.T) {
	speckled := fill(100, 60, func(x, y int) render.Color {
		return render.RGB(uint8(x*y), uint8(7*x), uint8(13*y)).WithAlpha(float32((x+y)%5) / 4)
	})
	sources := fstest.MapFS{"a.png": {Data: pngOf(t, speckled)}, "b.JPEG": {Data: withOrientation(encoded(t, "jpeg"), 6)}}
	draw := func(s stage) []byte {
		for i, width := range []float32{0, 31, 9, 3} {
			s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("a.png"), Width: width}, transform.Position{X: float32(8 * i)})
		}
		s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("b.jpeg"), Width: 13}, transform.Position{X: -20})
		p := s.Shot()
		if errs := s.Errors(); len(errs) > 0 {
			t.Fatal(errs)
		}
		return p.Pix
	}
	s, baked := newStage(t, mounted{sources}), fstest.MapFS{}
	for name := range sources {
		x, err := s.library.Examine(name)
		s.must(err)
		file, err := x.Cook()
		s.must(err)
		if _, copied := file.Section(cooked.Data); copied || file.Kind != "image" {
			t.Errorf("%s was not cooked as an image", name)
		}
		data, err := file.MarshalBinary()
		s.must(err)
		baked[name] = &fstest.MapFile{Data: data}
	}
	if !bytes.Equal(draw(s), draw(newStage(t, mounted{baked}))) {
		t.Error("the pictures differ")
	}
}

func pngOf(t *testing.T, img image.Image) []byte {
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// The expected values are held against the decoder in package imagefacts; this follows the pixels on to the screen.
func TestEveryPNGOfTheCorpusIsDrawnAsItDecodes(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	s := stageWith(t, []string{"--assets", corpus, "--watch=false"})
	files, err := s.library.Files()
	s.must(err)
	var expected map[string]struct {
		Centre []int `json:"centre_rgba"`
		Depth  int   `json:"bit_depth"`
	}
	data, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	s.must(errors.Join(err, json.Unmarshal(data, &expected)))
	overBlack := func(c color.NRGBA) render.Color { return black.Lerp(render.RGB(c.R, c.G, c.B), float32(c.A)/255) }
	pixel := func(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }
	centres := 0
	for _, file := range files {
		if path.Ext(file.Path) != ".png" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(corpus, file.Path))
		s.must(err)
		decoded, err := png.Decode(bytes.NewReader(data))
		s.must(err)
		size := decoded.Bounds().Size()
		e := s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed(file.Path)}, transform.Position{X: float32(size.X)/2 - 32, Y: 32 - float32(size.Y)/2})
		p := s.Shot()
		for y := range min(size.Y, 64) {
			for x := range min(size.X, 64) {
				p.Expect(pixel(x, y), overBlack(color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA)), 1)
			}
		}
		if want := expected[file.Path]; want.Centre != nil {
			c := func(i int) uint8 { return uint8(want.Centre[i] >> max(want.Depth-8, 0)) }
			p.Expect(pixel(size.X/2, size.Y/2), overBlack(color.NRGBA{R: c(0), G: c(1), B: c(2), A: c(3)}), 1)
			centres++
		}
		if s.must(s.world.Despawn(e)); t.Failed() {
			t.Fatal("in", file.Path)
		}
	}
	if centres == 0 {
		t.Fatal("the corpus has no PNG with expected values")
	}
}

func TestAMissingImageIsMagentaUntilItArrives(t *testing.T) {
	s := newStage(t)
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("late")})
	s.Shot()
	s.Shot().ExpectOnly(at(-16, -16, 16, 16), magenta)
	if errs := s.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "no asset has") {
		t.Errorf("reported %v", errs)
	}
	img := s.add("late", 8, 8, plain(red))
	s.Shot().ExpectOnly(at(-4, -4, 4, 4), red)
	s.add("late", 8, 8, plain(green))
	s.Shot().ExpectOnly(at(-4, -4, 4, 4), green)
	s.add("late", 20, 2, plain(blue))
	s.Shot().ExpectOnly(at(-10, -1, 10, 1), blue)

	var dump strings.Builder
	s.must(s.Dump(&dump))
	if !strings.Contains(dump.String(), `"image": "late"`) {
		t.Errorf("the dump does not name the image:\n%s", &dump)
	}
	s.images.Remove(img)
	s.Shot().ExpectOnly(at(-16, -16, 16, 16), magenta)
}

func TestAMistypedImageIsReportedWithTheNamesThatThereAre(t *testing.T) {
	s := newStage(t)
	s.add("hero.png", 1, 1, plain(red))
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("heor.png")})
	s.Shot()
	if errs := s.Errors(); len(errs) != 1 || !strings.HasSuffix(errs[0].Error(), `has added "hero.png")`) {
		t.Errorf("reported %v", errs)
	}
}

func TestTheCommandMeasuresAnImage(t *testing.T) {
	app, err := core.New(nil, sprite.Package{}, mounted{fstest.MapFS{"a.png": {Data: pngOf(t, fill(3, 5, plain(red)))}}})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if size, err := app.Call("sprite.imageSize", map[string]any{"image": "a.png"}); size != (geom.Vec2{X: 3, Y: 5}) || err != nil {
		t.Errorf("got %v and %v", size, err)
	}
	if _, err := app.Call("sprite.imageSize", map[string]any{"image": "b.png"}); err == nil {
		t.Error("a missing image has a size")
	}
}
