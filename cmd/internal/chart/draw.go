package main

import (
	"bytes"
	"fmt"
	"html"
)

// These are in pixels.
const (
	width, rowHeight, top = 900, 22, 64
	start, barAt, goalAt  = 370, 470, 730
	end                   = 830
)

// The colours of a result that has reached its goal, that has passed only its bar, and that has not.
const reached, passed, missed = "#1a7f64", "#4f86c6", "#c8442f"

func draw(targets []target) []byte {
	var rows bytes.Buffer
	y := top
	text := func(x, y int, style, words string) {
		fmt.Fprintf(&rows, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y+4, style, html.EscapeString(words))
	}
	const within = `text-anchor="end" font-size="11" fill=`
	for i, t := range targets {
		if i == 0 || t.section != targets[i-1].section {
			text(20, y+6, `font-weight="bold"`, t.section)
			y += rowHeight + 4
		}
		progress, colour := t.progress(), missed
		if progress >= 1 {
			colour = reached
		} else if progress >= 0 {
			colour = passed
		}
		x := min(max(barAt+int(progress*(goalAt-barAt)), start+4), end)
		fmt.Fprintf(&rows, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"#eef1f4\"/>\n", start, y-8, end-start)
		fmt.Fprintf(&rows, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"%s\"/>\n", start, y-8, x-start, colour)
		text(32, y, `fill="#39424c"`, t.work)
		for _, mark := range []struct {
			at int
			figure
		}{{barAt, t.bar}, {goalAt, t.goal}} {
			// The mark's figure is dark wherever the result may not reach under all of it.
			ink := `"#1c2128"`
			if x >= mark.at-4 {
				ink = `"#fff"`
			}
			text(mark.at-5, y, within+ink, mark.text)
		}
		text(end+10, y, `font-weight="bold" fill="`+colour+`"`, t.result.text)
		y += rowHeight
	}
	text(20, 24, `font-size="17" font-weight="bold"`, "From the bar to the goal")
	text(20, 44, `fill="#59636e"`, "Longer is better; the scale is logarithmic.")
	text(end+10, top-4, `font-weight="bold"`, "Weft")
	for i, x := range []int{barAt, goalAt} {
		fmt.Fprintf(&rows, "<path d=\"M%d %dV%d\" stroke=\"#1c2128\"/>\n", x, top+8, y-8)
		text(x, top-4, `text-anchor="middle" font-weight="bold"`, []string{"Bar", "Goal"}[i])
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" fill="#1c2128">
<rect width="%[1]d" height="%[2]d" rx="8" fill="#fff"/>
%[3]s</svg>
`, width, y+8, rows.Bytes())
}
