package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sheets/internal/export"
	"github.com/weft-engine/weft/packages/sprite"
)

// The limits of one sheet.
const (
	maxFrames = export.MaxFrames
	// maxSteps is the most frames and events in all its clips together.
	maxSteps = 1 << 20
)

// A Sheet is frames and clips: the asset behind an [Animator].
type Sheet struct {
	frames     []Frame
	frameNamed map[string]int
	clips      map[string]*clip
	// exported is set for a file from Aseprite or TexturePacker.
	exported map[string]any
}

// A mistake lies in one frame or clip, or with no index in the grid.
type mistake struct {
	key   string
	index int
	err   error
}

func (m *mistake) Error() string { return m.err.Error() }

// New checks a layout, and makes a sheet of it. It shares the frames' events and slices, which must not change afterwards.
// Give the result a name with [assets.Of.Add].
func New(l Layout) (*Sheet, error) {
	frames, err := l.Grid.frames()
	if err != nil {
		return nil, &mistake{"grid", -1, fmt.Errorf("the grid: %w", err)}
	}
	s := &Sheet{frames: append(frames, l.Frames...), frameNamed: map[string]int{}, clips: map[string]*clip{}}
	if len(s.frames) == 0 || len(s.frames) > maxFrames {
		return nil, fmt.Errorf("a sheet has from 1 to %d frames, not %d", maxFrames, len(s.frames))
	}
	for i := range s.frames {
		f := &s.frames[i]
		if err := f.complete(&l); err != nil {
			return nil, &mistake{"frames", i - len(frames), fmt.Errorf("frame %d %.60q: %w", i, f.Name, err)}
		}
	}
	// A whole name wins over one without its ending, and an earlier frame over a later.
	for i, f := range slices.Backward(s.frames) {
		s.frameNamed[strings.TrimSuffix(f.Name, path.Ext(f.Name))] = i
	}
	for i, f := range slices.Backward(s.frames) {
		s.frameNamed[f.Name] = i
	}
	delete(s.frameNamed, "")
	room := maxSteps
	for i, c := range l.Clips {
		if s.clips[c.Name] != nil || c.Name == "" {
			return nil, &mistake{"clips", i, fmt.Errorf("a clip needs a name of its own, not %.60q", c.Name)}
		}
		if s.clips[c.Name], err = s.compile(c, &room); err != nil {
			return nil, &mistake{"clips", i, fmt.Errorf("clip %.60q: %w", c.Name, err)}
		}
	}
	return s, nil
}

func (g Grid) frames() ([]Frame, error) {
	columns, rows := int64(g.Columns), max(int64(g.Rows), 1)
	across, down := int64(g.Width)+int64(g.Spacing), int64(g.Height)+int64(g.Spacing)
	switch {
	case g == Grid{}:
		return nil, nil
	case g.Width == 0 || g.Height == 0 || columns == 0:
		return nil, errors.New("it needs a width, a height and a number of columns")
	case columns*rows > maxFrames || int64(g.Margin)+max(columns*across, rows*down) > math.MaxUint16:
		return nil, fmt.Errorf("it has more than %d frames, or is larger than any image", maxFrames)
	}
	frames := make([]Frame, columns*rows)
	for i := range columns * rows {
		frames[i].Region = sprite.Region{
			X: g.Margin + uint16(i%columns*across), Y: g.Margin + uint16(i/columns*down), Width: g.Width, Height: g.Height,
		}
	}
	return frames, nil
}

// trimmed returns the size of what is stored, upright.
func (f *Frame) trimmed() geom.Vec2 {
	if f.Rotated {
		return geom.Vec2{X: float32(f.Region.Height), Y: float32(f.Region.Width)}
	}
	return geom.Vec2{X: float32(f.Region.Width), Y: float32(f.Region.Height)}
}

func (f *Frame) complete(l *Layout) error {
	pivot := *cmp.Or(f.Pivot, &l.Pivot)
	f.Image, f.Pivot, f.Scale = cmp.Or(f.Image, l.Image), &pivot, cmp.Or(f.Scale, l.Scale, 1)
	f.Whole, f.Seconds = cmp.Or(f.Whole, f.trimmed().Add(f.Offset)), cmp.Or(f.Seconds, 0.1)
	switch {
	case f.Image == 0:
		return errors.New("it has no image")
	case f.Region.Width == 0 || f.Region.Height == 0:
		return errors.New("its region needs a width and a height")
	case !fmath.Finite(pivot.X + pivot.Y + f.Offset.X + f.Offset.Y + f.Whole.X + f.Whole.Y + f.Scale):
		return errors.New("its pivot, offset, size or scale is not finite")
	case f.Whole.X < 1 || f.Whole.Y < 1 || f.Scale < 1e-6:
		return errors.New("its whole size and its scale must be above zero")
	}
	return nil
}

// Len returns the number of frames.
func (s *Sheet) Len() int { return len(s.frames) }

// Frame returns the frame with a number, with its defaults filled in. What it points to must not be changed.
// It panics if there is none.
func (s *Sheet) Frame(number int) Frame { return s.frames[number] }

// Find returns the number of the frame with a name, which can lack an ending such as ".png", or be the number itself.
// The error suggests a near name.
func (s *Sheet) Find(name string) (int, error) {
	if i, ok := s.find(name); ok {
		return i, nil
	}
	return 0, fmt.Errorf("no frame %.60q among the %d%s", name, len(s.frames), schema.Suggest(name, slices.Sorted(maps.Keys(s.frameNamed))))
}

func (s *Sheet) find(name string) (int, bool) {
	if i, ok := s.frameNamed[name]; ok {
		return i, true
	}
	if name == "" || len(name) > 9 || strings.Trim(name, "0123456789") != "" {
		return 0, false
	}
	i, _ := strconv.Atoi(name)
	return i, i < len(s.frames)
}

// Clips returns the names of the clips, sorted.
func (s *Sheet) Clips() []string { return slices.Sorted(maps.Keys(s.clips)) }

func (s *Sheet) noClip(name string) error {
	names := s.Clips()
	hint := schema.Suggest(name, names)
	if hint == "" {
		hint = fmt.Sprintf("; it has %.200s", cmp.Or(strings.Join(names, ", "), "none"))
	}
	return fmt.Errorf("no clip or tag %.60q%s", name, hint)
}

// fitting ends the message about a frame that lies outside its image, if that is one of the grid's.
func (g Grid) fitting(frame int, size image.Point) string {
	if frame >= int(g.Columns)*max(int(g.Rows), 1) {
		return ""
	}
	count := func(whole int, each uint16) int {
		return max(whole-int(g.Margin)+int(g.Spacing), 0) / (int(each) + int(g.Spacing))
	}
	return fmt.Sprintf(`; it has room for "columns": %d, "rows": %d`, count(size.X, g.Width), count(size.Y, g.Height))
}
