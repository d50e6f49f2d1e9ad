package main

import (
	"fmt"
	"strings"
)

// A sheet is the clips of frames of one size, whose origin is their pivot.
type sheet struct {
	name       string
	w, h, x, y int
	clips      []clip
}

type clip struct {
	name           string
	frames, millis int
	// paint draws frame i, which is t of the way through the clip.
	paint func(c canvas, i int, t float64)
	once  bool
	// cues has the user data of cels, by frame.
	cues map[int]string
}

// write saves the picture, and the JSON that Aseprite's "Export Sprite Sheet" gives for an array with tags, layers and slices.
func (s sheet) write() {
	const columns = 8
	var cells []canvas
	var frames, tags, cels []string
	for _, clip := range s.clips {
		repeat := ""
		if clip.once {
			repeat = `, "repeat": "1"`
		}
		tags = append(tags, fmt.Sprintf(`   { "name": %q, "from": %d, "to": %d, "direction": "forward", "color": "#000000ff"%s }`,
			clip.name, len(cells), len(cells)+clip.frames-1, repeat))
		for i := range clip.frames {
			n, c := len(cells), around(s.w, s.h, s.x, s.y)
			clip.paint(c, i, float64(i)/float64(clip.frames))
			cells = append(cells, c)
			frames = append(frames, fmt.Sprintf(`   { "filename": "%s %d.aseprite", "frame": { "x": %d, "y": %d, "w": %d, "h": %d }, `+
				`"rotated": false, "trimmed": false, "spriteSourceSize": { "x": 0, "y": 0, "w": %[5]d, "h": %[6]d }, `+
				`"sourceSize": { "w": %[5]d, "h": %[6]d }, "duration": %d }`, s.name, n, n%columns*s.w, n/columns*s.h, s.w, s.h, clip.millis))
			if cue := clip.cues[i]; cue != "" {
				cels = append(cels, fmt.Sprintf(`{ "frame": %d, "data": %q }`, n, cue))
			}
		}
	}
	all := grid(cells, columns)
	all.save("art/" + s.name + ".png")
	save("art/"+s.name+".json", fmt.Appendf(nil, `{ "frames": [
%s
 ],
 "meta": {
  "app": "https://www.aseprite.org/",
  "version": "1.3",
  "image": "%s.png",
  "format": "RGBA8888",
  "size": { "w": %d, "h": %d },
  "scale": "1",
  "frameTags": [
%s
  ],
  "layers": [
   { "name": "Layer 1", "opacity": 255, "blendMode": "normal", "cels": [%s] }
  ],
  "slices": [
   { "name": "pivot", "color": "#0000ffff", "keys": [{ "frame": 0, "bounds": {"x": 0, "y": 0, "w": %d, "h": %d }, "pivot": {"x": %d, "y": %d } }] }
  ]
 }
}
`, strings.Join(frames, ",\n"), s.name, all.Rect.Dx(), all.Rect.Dy(), strings.Join(tags, ",\n"), strings.Join(cels, ", "), s.w, s.h, s.x, s.y))
}
