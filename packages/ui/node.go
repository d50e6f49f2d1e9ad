package ui

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui/internal/layout"
	"github.com/weft-engine/weft/render"
)

// A Node is a box of the interface. Every widget brings one; alone, it groups its children, which have it as their
// transform.Parent. Lengths are in the interface's units, with y down. A number that is not finite counts as zero.
//
// A node with no node above it is a root. Unless it has an anchor, a root that is only a group, with no size and no style,
// fills the screen, and any other is centred.
type Node struct {
	Anchor    Anchor  `doc:"Pins it to a place in its parent, within its margin, and takes it out of the parent's flow."`
	Width     Length  `doc:"Zero fits the content."`
	Height    Length  `doc:"Zero fits the content."`
	MinWidth  Length  `doc:"Zero is the style's."`
	MinHeight Length  `doc:"Zero is the style's."`
	MaxWidth  Length  `doc:"Zero is no limit."`
	MaxHeight Length  `doc:"Zero is no limit."`
	Margin    Edges   `doc:"Room outside it."`
	Grow      float32 `weft:"min=0" doc:"Its share of the room that is left over in its row or column."`
	Shrink    float32 `weft:"min=-1" doc:"Its weight in giving way when room is short. With zero it gives way only as far as its content can, and never from a size that it is given; with -1, not at all."`
	AlignSelf Align   `doc:"Replaces its parent's align."`

	Column     int `weft:"min=0,max=1000" doc:"Its first column in a grid, from 1. Zero is the next that is free."`
	Row        int `weft:"min=0,max=1000" doc:"Its first row in a grid, from 1. Zero is the next that is free."`
	ColumnSpan int `weft:"min=0,max=1000" doc:"How many columns it covers. Zero is 1."`
	RowSpan    int `weft:"min=0,max=1000" doc:"How many rows it covers. Zero is 1."`

	Direction Direction `doc:"How its children are arranged."`
	Padding   Edges     `doc:"Room inside it. All zero is the style's, and -1 is none."`
	Gap       float32   `weft:"min=-1" doc:"Room between its children. Zero is the style's, and -1 is none."`
	Wrap      bool      `doc:"Starts another line when its children do not fit."`
	Justify   Align     `doc:"Where its children lie along a row or column, or from side to side in a grid's cells."`
	Align     Align     `doc:"Where its children lie across a row or column, or from top to bottom in a grid's cells."`
	Columns   Tracks    `doc:"Makes it a grid with these columns, such as \"120 auto 1fr\"."`
	Rows      Tracks    `doc:"A grid's first rows; the rest are auto."`
	Clip      bool      `doc:"Shows nothing of its children outside itself."`

	Style     string       `doc:"The names of styles, with spaces between, that are laid over that of its kind."`
	FontSize  float32      `weft:"min=0" doc:"Zero is the style's."`
	Color     render.Color `doc:"Its background. All zero is the style's."`
	TextColor render.Color `doc:"The colour of its text, and of the labels in it. All zero is the style's."`
	Fade      float32      `weft:"min=0,max=1" doc:"How far it and all in it are faded out: 1 is invisible."`
	Offset    geom.Vec2    `doc:"Moves it and all in it right and down, after layout."`
	Z         float32      `doc:"Its place among its siblings, or among the roots; higher is in front."`

	Hidden      bool `doc:"Takes it and all in it out of the layout and the picture."`
	Disabled    bool `doc:"Greys it and all in it out, and makes them do nothing."`
	PassThrough bool `doc:"Lets the pointer and fingers through it and all in it."`
	PointerOnly bool `doc:"Keeps it and all in it from taking the keys and the gamepad, as suits a HUD."`
	Autofocus   bool `doc:"Takes the focus when it appears."`
}

// None is the padding, gap or shrink that means none, where zero means the default.
const None = -1

// An Anchor is a place in a parent's box, inside its padding.
type Anchor uint8

// The anchors. With a [Percent] for one side, an anchor at an edge makes a bar along it.
const (
	InFlow Anchor = iota
	AnchorTopLeft
	AnchorTop
	AnchorTopRight
	AnchorLeft
	AnchorCenter
	AnchorRight
	AnchorBottomLeft
	AnchorBottom
	AnchorBottomRight
	AnchorFill
)

// Names returns each anchor's name in files and scripts.
func (Anchor) Names() []string {
	return []string{"flow", "topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight", "fill"}
}

// A Direction is the way that a node's children follow each other.
type Direction uint8

// The directions.
const (
	Column Direction = iota
	Row
)

// Names returns each direction's name in files and scripts.
func (Direction) Names() []string { return []string{"column", "row"} }

// An Align says where something lies in the room that it has.
type Align uint8

// The alignments. Auto justifies at the start, and aligns by stretching, except that labels and controls keep their own
// height, in the middle. Between, Around and Evenly share out the room along a row or column, and elsewhere are Auto.
const (
	Auto    = Align(layout.Auto)
	Start   = Align(layout.Start)
	Center  = Align(layout.Center)
	End     = Align(layout.End)
	Stretch = Align(layout.Stretch)
	Between = Align(layout.Between)
	Around  = Align(layout.Around)
	Evenly  = Align(layout.Evenly)
)

// Names returns each alignment's name in files and scripts.
func (Align) Names() []string {
	return []string{"auto", "start", "center", "end", "stretch", "between", "around", "evenly"}
}
