package picture

import (
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/assets/cooked"
)

func sample(width, height int) *Picture {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range img.Pix {
		img.Pix[i] = uint8(i * 37)
	}
	return New(img)
}

func TestACookedPictureIsTheSameAndIsNotCopied(t *testing.T) {
	for _, p := range []*Picture{sample(1, 1), sample(15, 7), sample(256, 300)} {
		f := &cooked.File{Sections: append(p.Sections(), cooked.Section{Tag: "NEWS"})}
		got, err := FromCooked(f)
		if err != nil || !reflect.DeepEqual(got, p) || &got.Levels[0][0] != &f.Sections[1].Data[0] {
			t.Errorf("%dx%d differs or was copied: %v", p.Width, p.Height, err)
		}
	}
}

func TestABadCookedPictureSaysWhy(t *testing.T) {
	type sections = []cooked.Section
	for cause, damage := range map[string]func(sections) sections{
		"holds no image":      func(s sections) sections { return s[1:] },
		"has version 2":       func(s sections) sections { s[0].Data[0] = 2; return s },
		"header is damaged":   func(s sections) sections { s[0].Data = s[0].Data[:3]; return s },
		"65544x8":             func(s sections) sections { s[0].Data[6] = 1; return s },
		"has 3 levels":        func(s sections) sections { return s[:4] },
		"has 5 levels":        func(s sections) sections { return append(s, s[4]) },
		"63 bytes, and needs": func(s sections) sections { s[2].Data = s[2].Data[1:]; return s },
		"neither a PNG":       func(sections) sections { return sections{{Tag: cooked.Data, Data: []byte("words")}} },
	} {
		if _, err := FromCooked(&cooked.File{Sections: damage(sample(8, 8).Sections())}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("the error is %v, want %q", err, cause)
		}
	}
}

// FuzzFromCooked makes the sections itself, since the file's checksums would stop every change.
func FuzzFromCooked(f *testing.F) {
	for _, p := range []*Picture{sample(1, 1), sample(4, 2), sample(7, 8)} {
		var quarters []byte
		for _, pixels := range p.Levels {
			quarters = append(quarters, uint8(len(pixels)/4))
		}
		f.Add(p.Sections()[0].Data, quarters, slices.Concat(p.Levels...))
	}
	f.Fuzz(func(t *testing.T, header, quarters, pixels []byte) {
		file := &cooked.File{Sections: []cooked.Section{{Tag: headerTag, Data: header}}}
		for _, n := range quarters {
			size := min(4*int(n), len(pixels))
			file.Sections, pixels = append(file.Sections, cooked.Section{Tag: levelTag, Data: pixels[:size]}), pixels[size:]
		}
		p, err := FromCooked(file)
		if err != nil {
			return
		}
		sameLength := func(a, b []byte) bool { return len(a) == len(b) }
		if !reflect.DeepEqual(p.Sections(), file.Sections) || !slices.EqualFunc(p.Levels, sample(p.Width, p.Height).Levels, sameLength) {
			t.Errorf("%dx%d was accepted with %d levels that are not such a picture's", p.Width, p.Height, len(p.Levels))
		}
	})
}
