package ui

import (
	"cmp"
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui/internal/path"
)

// activate is a click on a control, or Enter.
func (s *surface) activate(w *widget) {
	switch w.kind {
	case buttonKind:
		e := Event{Kind: Activated, Text: w.button.Value}
		if w.bonds.value != nil {
			e.Number = w.stamp.Number
			s.set(w, e, w.stamp)
		} else {
			s.do(w, deed{Event: e})
		}
	case toggleKind:
		var on float64
		if w.value.Number == 0 {
			on = 1
		}
		s.set(w, Event{Kind: Changed, Number: on}, path.Value{Number: on})
	case dropDownKind:
		s.openPopup(w)
	case textFieldKind:
		s.do(w, deed{Event: Event{Kind: Submitted, Text: w.editor.Text(), Number: w.value.Number}})
		// A number is now shown as its field has it.
		w.touched = w.touched && w.ownsValue
		if s.showText(w); w.pointerOnly {
			s.blur()
		}
	}
}

func (s *surface) dismiss(dialog *widget) {
	d := deed{Event: Event{Kind: Dismissed}}
	if g := dialog.bonds.visible; g != nil && g.Bare() {
		s.store(&d, g.binding, path.Value{})
	}
	s.do(dialog, d)
}

// limits returns the numbers at the two ends of a slider or a progress bar.
func (w *widget) limits() (low, high float64) {
	low, high = float64(w.slider.Min), float64(cmp.Or(w.slider.Max, w.progress.Max))
	if low == 0 && high == 0 {
		f := w.bonds.value.about()
		if high = 1; f.Kind == path.Enum {
			high = float64(len(f.Type.Values) - 1)
		}
		if !math.IsInf(f.Min, 0) && w.kind == sliderKind {
			low, high = f.Min, max(high, f.Min+1)
		}
		if !math.IsInf(f.Max, 0) {
			high = f.Max
		}
	}
	if w.bonds.max != nil {
		high = w.most
	}
	return low, high
}

// fraction returns how far along its range a widget's number is.
func (w *widget) fraction() float32 {
	low, high := w.limits()
	if part := (w.value.Number - low) / (high - low); part > 0 && high != low {
		return float32(min(part, 1))
	}
	return 0
}

// step returns what a slider's numbers are rounded to, or zero.
func (w *widget) step() float64 {
	step := widened(max(w.slider.Step, 0))
	if w.bonds.value.about().Kind != path.Float {
		return max(math.Round(step), 1)
	}
	return step
}

// slide sets a slider to a part of its range.
func (s *surface) slide(w *widget, part float64) {
	low, high := w.limits()
	n := (high - low) * min(max(part, 0), 1)
	if step := w.step(); step > 0 && part < 1 {
		n = math.Round(n/step) * step
	}
	n = min(max(low+n, min(low, high)), max(low, high))
	if w.bonds.value.about().Kind != path.Float {
		n = math.Round(n)
	} else if n = widened(float32(n)); float32(n) == float32(w.value.Number) {
		return
	}
	if n != w.value.Number && n-n == 0 {
		s.set(w, Event{Kind: Changed, Number: n}, path.Value{Number: n})
	}
}

// nudge moves a slider by a key's step.
func (s *surface) nudge(w *widget, direction int) {
	low, high := w.limits()
	length, step := math.Abs(high-low), w.step()
	if w.slider.Step <= 0 {
		step = max(step, length/20)
	}
	if length > 0 {
		// From the nearest stop, so that steps do not gather rounding.
		stops := math.Round(float64(w.fraction()) * length / step)
		s.slide(w, (stops+float64(direction))*step/length)
	}
}

// rail returns where the middle of a slider's knob can be, and the knob's radius, in pixels.
func (s *surface) rail(w *widget) (from, to, radius float32) {
	inner := s.inner(w)
	radius = s.pixels(knobSize * w.em() / 2)
	return inner.Min.X + radius, max(inner.Max.X-radius, inner.Min.X+radius+1), radius
}

func (s *surface) slideTo(w *widget, pixel geom.Vec2) {
	from, to, _ := s.rail(w)
	s.slide(w, float64(pixel.X-from)/float64(to-from))
}
