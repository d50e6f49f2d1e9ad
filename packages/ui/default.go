package ui

import (
	"cmp"

	"github.com/weft-engine/weft/render"
)

const (
	defaultFontSize   = 17
	defaultTransition = 0.12
)

func (p Palette) over(under Palette) Palette {
	return Palette{
		cmp.Or(p.Surface, under.Surface), cmp.Or(p.Control, under.Control), cmp.Or(p.Text, under.Text), cmp.Or(p.Muted, under.Muted),
		cmp.Or(p.Accent, under.Accent), cmp.Or(p.OnAccent, under.OnAccent), cmp.Or(p.Danger, under.Danger),
	}
}

func defaultPalette() Palette {
	return Palette{
		Surface: render.RGB(0x1e, 0x23, 0x31), Control: render.RGB(0x32, 0x39, 0x4d), Text: render.RGB(0xe9, 0xec, 0xf4),
		Muted: render.RGB(0x96, 0x9f, 0xb5), Accent: render.RGB(0x4c, 0x78, 0xf0), OnAccent: render.RGB(0xff, 0xff, 0xff),
		Danger: render.RGB(0xd6, 0x48, 0x5c),
	}
}

// defaultStyles makes the default theme from a palette, in proportion to the size of its text.
func defaultStyles(p Palette, fontSize float32) map[string]Style {
	units := func(n float32) *float32 { return new(n * fontSize / defaultFontSize) }
	padding := func(vertical, horizontal float32) *Edges {
		return &Edges{*units(vertical), *units(horizontal), *units(vertical), *units(horizontal)}
	}
	number, black := func(n float32) *float32 { return &n }, render.Color{A: 1}
	// On a light palette, what is under the pointer darkens, shadows are fainter, and fading shows sooner.
	lift, depth, faint, well := float32(0.08), float32(1), float32(0.3), mixed(p.Surface, black, 0.24)
	if p.Surface.G > p.Text.G {
		lift, depth, faint, well = -0.05, 0.4, 0.68, mixed(p.Surface, black, 0.04)
	}
	line, clear := mixed(p.Surface, p.Text, 0.11), new(render.Color)
	shadow := func(alpha float32) *render.Color { return new(black.WithAlpha(alpha * depth)) }
	ring := Look{Ring: new(mixed(p.Accent, p.Text, 0.35))}
	hover, pressed, dim := Look{Highlight: &lift}, Look{Highlight: number(-0.12), Shadow: clear}, Look{Opacity: &faint, Shadow: clear}
	wash, chosen := new(mixed(p.Surface, p.Control, 0.7)), new(mixed(p.Surface, p.Accent, 0.3))
	filled := func(c render.Color) Style {
		return Style{Look: Look{Background: &c, Border: new(mixed(c, p.OnAccent, 0.12)), Text: &p.OnAccent}}
	}
	quiet := Look{Background: clear, Border: clear, Shadow: clear}

	panel := Style{
		Look: Look{
			Background: &p.Surface, Border: &line, BorderWidth: number(1), Radius: units(16),
			Shadow: shadow(0.6), ShadowBlur: units(32), ShadowOffset: units(12),
		},
		Padding: padding(24, 24), Gap: units(12),
	}
	dialog := panel
	dialog.Track, dialog.MinWidth = new(black.WithAlpha(0.75*depth)), units(340)
	button := Style{
		Look: Look{
			Background: &p.Control, Border: new(mixed(p.Control, p.Text, 0.07)), BorderWidth: number(1), Radius: units(10), Text: &p.Text,
			Track: &p.Muted, Shadow: shadow(0.4), ShadowBlur: units(5), ShadowOffset: units(2),
		},
		Bold: new(true), TextAlign: new(Center), Padding: padding(8, 18), Gap: units(8), MinHeight: units(40),
		Checked: filled(p.Accent).Look, Focused: ring, Hover: hover, Pressed: pressed, Disabled: dim,
	}
	dropDown := button
	dropDown.Bold, dropDown.TextAlign, dropDown.Padding = nil, nil, padding(8, 14)
	return map[string]Style{
		"group":    {Gap: units(8)},
		"document": {},
		"label":    {Disabled: dim},
		"image":    {Disabled: dim},
		"button":   button,
		"dropDown": dropDown,
		"dialog":   dialog,
		"toggle": {
			Look: Look{Accent: &p.Accent, Track: new(mixed(p.Control, p.Text, 0.08)), Knob: &p.OnAccent},
			Gap:  units(16), MinHeight: units(32), Focused: ring, Hover: hover, Disabled: dim,
		},
		"slider": {
			Look:      Look{Accent: &p.Accent, Track: new(mixed(p.Control, p.Text, 0.04)), Knob: &p.OnAccent},
			MinHeight: units(32), Focused: ring, Hover: hover, Pressed: hover, Disabled: dim,
		},
		"textField": {
			Look: Look{
				Background: &well, Border: new(mixed(p.Surface, p.Text, 0.16)), BorderWidth: number(1), Radius: units(10),
				Text: &p.Text, Accent: ring.Ring, Track: new(mixed(p.Muted, well, 0.25)),
			},
			Padding: padding(8, 14), MinHeight: units(40),
			Focused: Look{Border: ring.Ring, BorderWidth: number(2)}, Disabled: dim,
		},
		"list": {Look: Look{Track: new(mixed(p.Surface, p.Text, 0.25))}, Padding: padding(8, 8), Gap: units(4)},
		"progress": {
			Look:     Look{Background: &p.Control, Accent: &p.Accent, Radius: units(12)},
			FontSize: units(13), Bold: new(true), TextAlign: new(Center), MinHeight: units(10), Disabled: dim,
		},
		"popup": {
			Look: Look{
				Background: new(mixed(p.Surface, p.Control, 0.45)), Border: new(mixed(p.Control, p.Text, 0.1)), BorderWidth: number(1),
				Radius: units(12), Track: &p.Muted, Shadow: shadow(0.75), ShadowBlur: units(20), ShadowOffset: units(8),
			},
			Padding: padding(5, 5),
		},
		"option": {
			Look: Look{Text: &p.Text, Radius: units(8)}, Padding: padding(7, 9),
			Hover: Look{Background: &p.Accent, Text: &p.OnAccent},
		},

		"panel": panel,
		"card": {
			Look:    Look{Background: new(mixed(p.Surface, p.Control, 0.4)), Border: &line, BorderWidth: number(1), Radius: units(12)},
			Padding: padding(16, 16), Gap: units(10),
		},
		"well":      {Look: Look{Background: &well, Border: &line, BorderWidth: number(1), Radius: units(12)}, Padding: padding(8, 8)},
		"separator": {Look: Look{Background: &line}, MinWidth: number(1), MinHeight: number(1)},
		"title":     {FontSize: units(30), Bold: new(true)},
		"heading":   {FontSize: units(20), Bold: new(true)},
		"caption":   {Look: Look{Text: &p.Muted}, FontSize: units(14)},
		"touchPad":  {Look: Look{Background: new(p.Surface.WithAlpha(0.6)), Border: new(p.Text.WithAlpha(0.45)), BorderWidth: number(2), Radius: number(maxLength)}},
		"touchKnob": {Look: Look{Background: new(p.Text.WithAlpha(0.8)), Radius: number(maxLength), Shadow: shadow(0.5), ShadowBlur: units(8), ShadowOffset: units(2)}},
		"primary":   filled(p.Accent),
		"danger":    filled(p.Danger),
		"quiet":     {Look: quiet, Hover: Look{Background: wash}, Pressed: pressed, Checked: Look{Background: chosen, Text: &p.Text}},
		"item": {
			Look: quiet, Bold: new(false), TextAlign: new(Start), Padding: padding(7, 12), MinHeight: units(34),
			Hover: Look{Background: wash}, Pressed: pressed, Checked: Look{Background: chosen, Text: &p.Text},
		},
	}
}
