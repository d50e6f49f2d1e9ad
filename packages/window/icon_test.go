package window

import (
	"image"
	"image/color"
	"testing"
)

func TestSetIcon(t *testing.T) {
	faint := color.NRGBA{R: 200, G: 100, B: 7, A: 9}
	offset := image.NewNRGBA(image.Rect(5, 5, 8, 7))
	offset.SetNRGBA(5, 5, faint)
	stripes := image.NewGray(image.Rect(0, 0, 512, 2))
	for i := 0; i < len(stripes.Pix); i += 2 {
		stripes.Pix[i] = 200
	}
	for name, c := range map[string]struct {
		icon   image.Image
		size   image.Point
		corner color.NRGBA
	}{
		"small is exact":    {offset, image.Pt(3, 2), faint},
		"large is averaged": {stripes, image.Pt(256, 1), color.NRGBA{R: 100, G: 100, B: 100, A: 255}},
		"endless":           {image.White, image.Pt(256, 256), color.NRGBA{R: 255, G: 255, B: 255, A: 255}},
	} {
		var w Window
		if w.SetIcon(c.icon); w.icon.Rect.Max != c.size || w.icon.NRGBAAt(0, 0) != c.corner {
			t.Errorf("%s: the icon is %v and starts with %v", name, w.icon.Rect, w.icon.NRGBAAt(0, 0))
		}
		if w.SetIcon(&image.RGBA{}); w.icon != nil {
			t.Errorf("%s: an empty image left an icon", name)
		}
	}
}
