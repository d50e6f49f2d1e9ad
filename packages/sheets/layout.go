package sheets

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

// A Layout is what a [Sheet] is made from, in Go or in a *.sheet.json file. Frames are numbered from 0: the grid's, and then
// those of the list.
type Layout struct {
	Image  sprite.Image `doc:"For the grid, and for frames that name no other."`
	Grid   Grid         `doc:"Equal frames, row by row."`
	Frames []Frame      `doc:"Frames of any size."`
	Clips  []Clip       `doc:"Sequences of frames."`
	Pivot  geom.Vec2    `doc:"For frames that have none: from the centre, in parts of the size, as a sprite's is."`
	Scale  float32      `weft:"min=0" doc:"Pixels in a unit, for frames that have none; zero means 1."`
}

// A Grid cuts an image into equal frames. The zero Grid has none.
type Grid struct {
	Width   uint16 `doc:"Of a frame, in pixels."`
	Height  uint16 `doc:"Of a frame, in pixels."`
	Columns uint16 `doc:"Frames in a row."`
	Rows    uint16 `doc:"Zero means 1."`
	Margin  uint16 `doc:"Pixels above the first frame, and to its left."`
	Spacing uint16 `doc:"Pixels between frames."`
}

// A Frame is one picture of a sheet.
type Frame struct {
	Name    string        `doc:"Besides its number."`
	Image   sprite.Image  `doc:"None is the sheet's."`
	Region  sprite.Region `doc:"Where it is stored. It needs a width and a height."`
	Rotated bool          `doc:"It is stored a quarter turn clockwise."`
	Whole   geom.Vec2     `doc:"Its size in pixels before it was trimmed; zero if it was not."`
	Offset  geom.Vec2     `doc:"Pixels trimmed from its left and its top."`
	Pivot   *geom.Vec2    `doc:"From the whole frame's centre, in parts of its size; none is the sheet's."`
	Scale   float32       `weft:"min=0" doc:"Pixels in a unit; zero is the sheet's."`
	Seconds float32       `weft:"min=0" doc:"How long it shows in a clip that does not say; zero means 0.1."`
	Events  []string      `doc:"Sent whenever a clip reaches it."`
	Slices  []Slice       `doc:"Named rectangles, such as hit boxes."`
}

// A Slice is a named rectangle of a frame, in pixels right and down from the whole frame's top left.
type Slice struct {
	Name   string    `doc:"What it is asked for by."`
	Bounds geom.Rect `doc:"The rectangle."`
	Center geom.Rect `doc:"The middle of nine parts, or zero."`
	Pivot  geom.Vec2 `doc:"Its own pivot; an export that gives none has the middle."`
	Data   string    `doc:"The artist's note."`
}

// A Clip is a sequence of frames.
type Clip struct {
	Name      string    `doc:"What it is played by."`
	From      int       `weft:"min=0" doc:"The number of its first frame."`
	To        int       `weft:"min=0" doc:"The number of its last frame; zero is the same as from."`
	Frames    []int     `doc:"The numbers of its frames, in place of from and to."`
	Names     []string  `doc:"The names of its frames, in place of numbers."`
	FPS       float32   `weft:"min=0,max=1000" doc:"Frames in a second; zero takes each frame's own time."`
	Seconds   []float32 `doc:"How long each of its frames shows, in place of fps."`
	Direction Direction `doc:"The order of playing."`
	Repeat    int       `weft:"min=0,max=65535" doc:"How many times it plays, each way of a ping-pong counting as one; zero is for ever."`
	Events    []Event   `doc:"Besides those of its frames."`
	Cue       string    `doc:"An event at the start, and whenever it comes round."`
}

// An Event is sent, as a [Cue], whenever a clip reaches one of its frames.
type Event struct {
	At   int    `weft:"min=0" doc:"The frame's place in the clip, from 0."`
	Name string `doc:"Any text."`
}

// A Direction is the order in which a clip's frames play.
type Direction uint8

// The directions. A ping-pong goes there and back, and does not show its ends twice.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

// Names returns each direction's name in files, which is Aseprite's.
func (Direction) Names() []string {
	return []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
}
