package ui

import (
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
)

// A Theme says how the interface looks. It is laid over the default theme, so the zero Theme is that one. A file that ends
// in .theme.json has the same fields, and reloads as it is saved.
type Theme struct {
	Palette    Palette          `doc:"The colours that the default styles are made of."`
	Font       text.Font        `doc:"None is Go Regular."`
	BoldFont   text.Font        `doc:"None is the font, or if there is none, Go Medium."`
	FontSize   float32          `weft:"min=0,max=1000" doc:"The size of ordinary text, which the default styles keep in proportion to. Zero is 17."`
	Transition *float32         `weft:"min=0,max=10" doc:"The seconds that a change of state takes. Left out, it is 0.12."`
	Styles     map[string]Style `doc:"By the name of a kind of widget, or by one that nodes ask for."`
}

// A Palette holds the default theme's colours. One that is all zero keeps its default.
type Palette struct {
	Surface  render.Color `doc:"Panels and dialogs."`
	Control  render.Color `doc:"Buttons and tracks."`
	Text     render.Color `doc:"Ordinary text."`
	Muted    render.Color `doc:"Captions and placeholders."`
	Accent   render.Color `doc:"What is on, filled or focused."`
	OnAccent render.Color `doc:"Text and knobs over the accent."`
	Danger   render.Color `doc:"The style danger."`
}

// A Style is laid over those before it: what it leaves nil stays. Its states are laid over its own [Look], in the order of
// the fields. No state changes the layout.
type Style struct {
	Look
	FontSize  *float32   `weft:"min=1,max=1000" doc:"In units."`
	Font      *text.Font `doc:"Replaces the theme's."`
	Bold      *bool      `doc:"Takes the theme's bold font."`
	TextAlign *Align     `doc:"Where lines of text lie from side to side."`
	Padding   *Edges     `doc:"Room inside the node."`
	Gap       *float32   `weft:"min=0,max=1000000" doc:"Room between its children, and between a toggle's caption and its switch."`
	MinWidth  *float32   `weft:"min=0,max=1000000" doc:"In units."`
	MinHeight *float32   `weft:"min=0,max=1000000" doc:"In units."`

	Focused  Look `doc:"For the control that has the keys."`
	Hover    Look `doc:"For the control under the pointer."`
	Pressed  Look `doc:"For the control that is held down."`
	Checked  Look `doc:"For a toggle that is on, a button whose value its field has, and a list's selected item."`
	Disabled Look `doc:"For all in a disabled node."`
}

// A Look is how a widget is drawn in one state.
type Look struct {
	Background   *render.Color `doc:"Fills the node, or multiplies its skin."`
	Skin         *Skin         `doc:"An image that is drawn in place of the fill and the border."`
	Highlight    *float32      `weft:"min=-1,max=1" doc:"Takes the background towards white, or if it is negative, black."`
	Border       *render.Color `doc:"The colour of a line just inside its edge."`
	BorderWidth  *float32      `weft:"min=0,max=1000" doc:"In units."`
	Radius       *float32      `weft:"min=0,max=1000000" doc:"How round its corners are."`
	Shadow       *render.Color `doc:"The colour of its shadow."`
	ShadowBlur   *float32      `weft:"min=0,max=1000" doc:"How far the shadow's edge spreads each way."`
	ShadowOffset *float32      `weft:"min=-1000,max=1000" doc:"How far down the shadow lies."`
	Ring         *render.Color `doc:"The colour of a line around it, which shows the focus."`
	Text         *render.Color `doc:"The colour of its text, and of the labels in it that have none."`
	Accent       *render.Color `doc:"The filled part of a switch, a slider or a bar; a caret and a selection."`
	Track        *render.Color `doc:"Their empty part; a placeholder; a scroll bar; what a dialog lays over the screen."`
	Knob         *render.Color `doc:"The knob of a switch or a slider."`
	Opacity      *float32      `weft:"min=0,max=1" doc:"Multiplies all of these, though not its children."`
}

// A Skin is a nine-slice image: its corners keep their size, and its edges and middle stretch.
type Skin struct {
	Image   sprite.Image  `doc:"With none, there is no skin."`
	Region  sprite.Region `doc:"The part of it to use."`
	Borders Edges         `doc:"Where it is cut, in its pixels."`
	Scale   float32       `weft:"min=0,max=100" doc:"The units that one of those is drawn. Zero is 1."`
	Filter  sprite.Filter `doc:"How it is sampled."`
}

// fileVersion is that of the formats of .gui files and themes.
const fileVersion = 1

func checkVersion(v document.Value) error {
	if v.Kind() != document.Absent && (v.Kind() != document.Number || v.Text() != fmt.Sprint(fileVersion)) {
		return v.Errorf("the version is %s, and this program reads only %d", v, fileVersion)
	}
	return nil
}

func (c *catalog) loadTheme(file *assets.Loading) (*Theme, error) {
	root, err := file.Parse()
	if err != nil {
		return nil, err
	}
	keys := []string{"version"}
	for _, f := range c.theme.Fields {
		keys = append(keys, f.Name)
	}
	values, err := schema.Keys(root, "a theme", keys...)
	if err == nil {
		err = checkVersion(values[0])
	}
	theme := new(Theme)
	for i := 0; i < len(c.theme.Fields) && err == nil; i++ {
		err = readField(&c.theme.Fields[i], reflect.ValueOf(theme).Elem(), values[i+1], file.Links())
	}
	return theme, err
}

// readField reads one field of a struct, if the file gives it.
func readField(f *schema.Field, of reflect.Value, from document.Value, links *schema.Links) error {
	if from.Kind() == document.Absent {
		return nil
	}
	return schema.Within(f.Name, f.Read(of.FieldByIndex(f.Index), from, links))
}

func inspectTheme(_ *assets.Loading, t *Theme) (any, error) {
	return map[string]any{"styles": sortedKeys(t.Styles)}, nil
}
