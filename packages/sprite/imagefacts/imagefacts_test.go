package imagefacts_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/packages/sprite/imagefacts"
	"github.com/weft-engine/weft/packages/sprite/internal/picture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, name string, data, want []byte) {
	t.Helper()
	facts, err := imagefacts.Of(data)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	got := must(json.Marshal(facts))
	var a, b any
	if json.Unmarshal(got, &a) != nil || json.Unmarshal(want, &b) != nil || !reflect.DeepEqual(a, b) {
		t.Errorf("%s gives\n%s, want\n%s", name, got, want)
	}
}

func TestEveryPNGOfTheCorpusGivesTheExpectedValue(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	var expected map[string]json.RawMessage
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(corpus, "expected.json"))), &expected); err != nil {
		t.Fatal(err)
	}
	names := must(filepath.Glob(filepath.Join(corpus, "png", "*.png")))
	if len(names) == 0 {
		t.Fatal("the corpus has no PNG")
	}
	for _, name := range names {
		expect(t, name, must(os.ReadFile(name)), expected["png/"+filepath.Base(name)])
	}
}

func encoded(img image.Image) []byte {
	var out bytes.Buffer
	must(0, png.Encode(&out, img))
	return out.Bytes()
}

// palette has a transparent red pixel, and then a green one.
func palette() image.Image {
	colors := color.Palette{color.NRGBA{R: 255}, color.NRGBA{G: 200, A: 255}}
	return &image.Paletted{Pix: []byte{0, 1}, Stride: 2, Rect: image.Rect(0, 0, 2, 1), Palette: colors}
}

func TestEachKindOfFile(t *testing.T) {
	deep := &image.NRGBA64{Pix: []byte{1, 2, 3, 4, 5, 6, 0, 7}, Stride: 8, Rect: image.Rect(0, 0, 1, 1)}
	var photo bytes.Buffer
	must(0, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 2, 1)), nil))
	cook := func(sections ...cooked.Section) []byte {
		return must((&cooked.File{Sections: sections}).MarshalBinary())
	}
	const (
		indexed = `"size": [2, 1], "bit_depth": 1, "color_type": 3, "interlaced": false, "trns": true, `
		green   = `"transparent_pixels": 1, "centre_rgba": [0, 200, 0, 255]`
	)
	pair := []byte{0, 0, 0, 0, 0, 200, 0, 255}
	for name, c := range map[string]struct {
		data, pixels []byte
		facts        string
	}{
		"palette": {encoded(palette()), pair, indexed + green},
		"copied":  {cook(cooked.Section{Tag: cooked.Data, Data: encoded(palette())}), pair, indexed + green},
		"cooked":  {cook(picture.New(palette()).Sections()...), pair, `"size": [2, 1], "mip_levels": 1, "premultiplied": true, ` + green},
		"jpeg":    {photo.Bytes(), []byte{0, 0, 0, 255, 0, 0, 0, 255}, `"size": [2, 1], "exif_orientation": 1, "transparent_pixels": 0, "centre_rgba": [0, 0, 0, 255]`},
		"16 bits": {encoded(deep), deep.Pix, `"size": [1, 1], "bit_depth": 16, "color_type": 6, "interlaced": false, "trns": false,
			"transparent_pixels": 0, "centre_rgba": [258, 772, 1286, 7]`},
	} {
		expect(t, name, c.data, fmt.Appendf(nil, `{%s, "rgba_sha256": "%x"}`, c.facts, sha256.Sum256(c.pixels)))
	}
	if _, err := imagefacts.Of(encoded(deep)[:20]); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("half a file gives %v", err)
	}
}

func FuzzOf(f *testing.F) {
	f.Add(encoded(palette()))
	f.Add(append(encoded(image.NewGray16(image.Rect(0, 0, 3, 3))), "\x00\x00\x00\x00IHDRmore"...))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, loadErr := picture.FromSource(data)
		if _, err := imagefacts.Of(data); !cooked.Is(data) && (err == nil) != (loadErr == nil) {
			t.Errorf("describing gives %v, and loading %v", err, loadErr)
		}
	})
}
