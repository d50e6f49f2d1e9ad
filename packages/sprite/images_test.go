package sprite_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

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
	s := newStage(t)
	files := fstest.MapFS{"art/a.png": {Data: encoded(t, "png")}, "really-a-png.jpg": {Data: encoded(t, "png")}}
	upright := [4]render.Color{red, green, blue, yellow}
	want := map[string][4]render.Color{`art\a.png`: upright, "./art/a.png": upright, "really-a-png.jpg": upright}
	for i, corners := range [][4]render.Color{
		upright, {green, red, yellow, blue}, {yellow, blue, green, red}, {blue, yellow, red, green},
		{red, blue, green, yellow}, {blue, red, yellow, green}, {yellow, green, blue, red}, {green, yellow, red, blue},
	} {
		name := fmt.Sprint("photo", i+1, ".jpg")
		files[name], want[name] = &fstest.MapFile{Data: withOrientation(encoded(t, "jpeg"), byte(i+1))}, corners
	}
	for name, corners := range want {
		img, err := s.images.Load(files, name)
		s.must(err)
		e := s.world.Spawn(sprite.Sprite{Image: img})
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
	files := fstest.MapFS{
		"good.png": {Data: good}, "empty.png": {}, "cut.png": {Data: good[:20]}, "flipped.png": {Data: flipped}, "huge.png": {Data: huge},
		"cut.jpg": {Data: encoded(t, "jpeg")[:100]}, "anim.png": {Data: encoded(t, "gif")}, "notes.png": {Data: []byte("hello")},
		"folder": {Mode: fs.ModeDir},
	}
	var images sprite.Images
	for name, cause := range map[string]string{
		"empty.png": "empty", "cut.png": "cut short", "flipped.png": "cannot be read", "huge.png": "100000x32", "cut.jpg": "cut short",
		"anim.png": "a GIF", "notes.png": "neither", "absent.png": "does not exist", "../good.png": "inside the folder", "folder": "invalid",
	} {
		img, err := images.Load(files, name)
		if img != 0 || err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, %v; want an error with %q", name, img, err, cause)
		}
	}
	if _, err := images.Add("flat", image.NewRGBA(image.Rect(0, 0, 5, 0))); err == nil {
		t.Error("an empty image was added")
	}

	img, _ := images.Load(files, "good.png")
	files["good.png"].Data = flipped
	if _, err := images.Load(files, "good.png"); err == nil {
		t.Error("a damaged file was loaded")
	}
	if width, _ := images.Size(img); width != 32 {
		t.Error("a failed load lost the image that was there")
	}
}

func TestEveryPNGOfTheCorpusIsDrawnAsItDecodes(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	s := newStage(t)
	folder := os.DirFS(filepath.Join(corpus, "png"))
	names, _ := fs.Glob(folder, "*.png")
	if len(names) == 0 {
		t.Fatal("the corpus has no PNG")
	}
	for _, name := range names {
		img, err := s.images.Load(folder, name)
		s.must(err)
		data, _ := fs.ReadFile(folder, name)
		decoded, err := png.Decode(bytes.NewReader(data))
		s.must(err)
		size := decoded.Bounds().Size()
		e := s.world.Spawn(sprite.Sprite{Image: img}, transform.Position{X: float32(size.X)/2 - 32, Y: 32 - float32(size.Y)/2})
		p := s.Shot()
		for i := range size.X * size.Y {
			c := color.NRGBAModel.Convert(decoded.At(i%size.X, i/size.X)).(color.NRGBA)
			p.Expect(image.Rect(0, 0, 1, 1).Add(image.Pt(i%size.X, i/size.X)), black.Lerp(render.RGB(c.R, c.G, c.B), float32(c.A)/255), 1)
		}
		if s.must(s.world.Despawn(e)); t.Failed() {
			t.Fatal("in", name)
		}
	}
}

func TestAMissingImageIsMagentaUntilItArrives(t *testing.T) {
	s := newStage(t)
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("late")})
	s.Shot()
	s.Shot().ExpectOnly(at(-16, -16, 16, 16), magenta)
	if errs := s.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "never added") {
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

func TestTheAtlasGrowsAndSpillsWithoutLosingAnImage(t *testing.T) {
	s := newStage(t)
	ink := func(i int) render.Color { return render.RGB(uint8(i+1), 200, 7) }
	show := func(i, width, height int) {
		r, g, b, _ := ink(i).SRGB()
		img, err := s.images.Add(fmt.Sprint(i), &image.NRGBA{
			Pix: bytes.Repeat([]byte{r, g, b, 255}, width*height), Stride: 4 * width, Rect: image.Rect(0, 0, width, height),
		})
		s.must(err)
		s.world.Spawn(sprite.Sprite{Image: img, Width: 4, Height: 4}, transform.Position{X: float32(i%16*4 - 30), Y: float32(i / 16 * 4)})
	}
	check := func(count int, draws uint64) {
		t.Helper()
		w := s.Work(func() {
			p := s.Shot()
			for i := range count {
				p.ExpectOnly(at(i%16*4-32, i/16*4-2, i%16*4-28, i/16*4+2), ink(i))
			}
		})
		if w.Draws != draws {
			t.Errorf("%d images take %d draw calls, want %d", count, w.Draws, draws)
		}
	}
	for i := range 60 {
		if show(i, 10+3*i, 150-2*i); i%20 == 19 {
			check(i+1, 1)
		}
	}
	// Nothing this tall fits on a page that has anything else.
	show(60, 2, 8192)
	show(61, 8, 8)
	check(62, 3)
}

func TestAMistypedImageIsReportedWithTheNamesThatThereAre(t *testing.T) {
	s := newStage(t)
	s.add("hero.png", 1, 1, plain(red))
	s.world.Spawn(sprite.Sprite{Image: sprite.ImageNamed("heor.png")})
	s.Shot()
	if errs := s.Errors(); len(errs) != 1 || !strings.HasSuffix(errs[0].Error(), `it has "hero.png"`) {
		t.Errorf("reported %v", errs)
	}
}
