package window

import (
	"image"
	"image/color"
)

// maxIcon is the longest side that desktops show. A far larger icon would not fit in an X11 request.
const maxIcon = 256

// SetIcon gives the window a copy of an image, shrunk to 256 pixels if it is larger. Nil, or an empty image, brings
// back the desktop's default. On macOS and Wayland it has no effect: there the icon belongs to the installed program.
func (w *Window) SetIcon(icon image.Image) {
	if w.icon = nil; icon == nil || icon.Bounds().Empty() {
		return
	}
	from := icon.Bounds()
	shrink := max(1, float64(max(from.Dx(), from.Dy()))/maxIcon)
	w.icon = image.NewNRGBA(image.Rect(0, 0, max(1, round(float64(from.Dx())/shrink)), max(1, round(float64(from.Dy())/shrink))))
	to := w.icon.Rect
	edge := func(i, of, length int) int { return int(int64(i) * int64(length) / int64(of)) }
	for y := range to.Dy() {
		for x := range to.Dx() {
			cell := image.Rect(
				edge(x, to.Dx(), from.Dx()), edge(y, to.Dy(), from.Dy()),
				edge(x+1, to.Dx(), from.Dx()), edge(y+1, to.Dy(), from.Dy()),
			)
			w.icon.Set(x, y, average(icon, cell.Add(from.Min)))
		}
	}
}

// average takes a bounded number of samples, because an image such as [image.Uniform] is all but endless.
func average(picture image.Image, cell image.Rectangle) color.Color {
	if cell.Dx() == 1 && cell.Dy() == 1 {
		return picture.At(cell.Min.X, cell.Min.Y)
	}
	const samples = 4
	var r, g, b, a, n uint32
	for y := cell.Min.Y; y < cell.Max.Y; y += max(1, cell.Dy()/samples) {
		for x := cell.Min.X; x < cell.Max.X; x += max(1, cell.Dx()/samples) {
			dr, dg, db, da := picture.At(x, y).RGBA()
			r, g, b, a, n = r+dr, g+dg, b+db, a+da, n+1
		}
	}
	return color.RGBA64{R: uint16(r / n), G: uint16(g / n), B: uint16(b / n), A: uint16(a / n)}
}

// round is for numbers that are not negative.
func round(v float64) int { return int(v + 0.5) }
