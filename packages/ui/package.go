// Package ui has menus, HUDs and dialogs, as entities and as .gui files that reload live.
//
// A widget is an entity with a [Node] and, say, a [Button] and a [Label]; a [Document] shows a file of them. [Bind] ties
// one to registered fields, and an [Action] makes it call a command. Layout, hover, focus, caret and scroll are
// presentation: the simulation learns only what the player did, as an [Event] that recordings keep.
package ui

import (
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// The limits of the interface.
const (
	// maxWidgets is the most nodes in a file, and the most that documents and lists make in all.
	maxWidgets = 100_000
	// maxItems is the most items that a list shows, and the most options of a drop-down.
	maxItems = 10_000
	// maxDepth is how deeply nodes can nest.
	maxDepth = 64
)

// Z is where the interface is drawn on the renderer's interface layer. Sprites there with a higher z lie over it.
const Z = 1e6

// Package adds the interface.
type Package struct {
	// Width and Height are [Settings.Reference]: the size, in units, that is scaled to just fit the screen.
	Width, Height float32
	// Theme is laid over the default theme. It must not be changed afterwards.
	Theme *Theme
	// ThemeFile is the path of a .theme.json file, which is laid over that.
	ThemeFile string
	// Allow names the packages whose privileged resources and commands simulated widgets can reach, such as the game's
	// own for its settings. Scripts can spawn such widgets. Those of files and of PreRender need no grant.
	Allow []string
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "ui", Needs: []core.Package{input.Package{}, text.Package{}, sprite.Package{}}}
}

// Register adds the widgets, [Settings], the events, the input "ui.Record", the loaders "gui" and "theme", the command
// "ui.show", and the drawing.
func (p Package) Register(r *core.Registrar) {
	if !(p.Width >= 0 && p.Width <= maxLength) {
		r.Fail(fmt.Errorf("the option Width is %v, and must be from 0 to %d", p.Width, maxLength))
	}
	if !(p.Height >= 0 && p.Height <= maxLength) {
		r.Fail(fmt.Errorf("the option Height is %v, and must be from 0 to %d", p.Height, maxLength))
	}
	core.Serializer(r, "length", Length.wire, lengthOf)
	core.Serializer(r, "edges", Edges.wire, edgesOf)
	core.Serializer(r, "tracks", func(t Tracks) string { return string(t) }, tracksOf)

	s := newSurface(p, core.Needed[input.Live](r))
	s.catalog.monitor = r.Monitor()
	core.Asset(r, assets.Loader[Page]{Name: "gui", Files: []string{"*.gui"}, Load: s.catalog.loadPage, Inspect: inspectPage})
	core.Asset(r, assets.Loader[Theme]{Name: "theme", Files: []string{"*.theme.json"}, Load: s.catalog.loadTheme, Inspect: inspectTheme})
	r.Describe(reflect.TypeFor[Theme](), func(t *schema.Type) { s.catalog.theme = t })

	core.Component[Node](r, core.Doc("A box of the interface."))
	needsNode[Label](r, "Shows text, or is a control's caption.")
	needsNode[Image](r, "Shows a picture in the interface.")
	needsNode[Button](r, "Can be pressed.")
	needsNode[Toggle](r, "A switch.")
	needsNode[Slider](r, "Sets a number between two others.")
	needsNode[TextField](r, "Takes a line of text.")
	needsNode[DropDown](r, "Offers a list of options.")
	needsNode[List](r, "Scrolls its children, or shows the items of a bound slice.")
	needsNode[Progress](r, "A bar that is filled as far as its value.")
	needsNode[Dialog](r, "A panel that takes all of the pointer and the focus while it is shown.")
	needsNode[Document](r, "Shows a .gui file.")
	needsNode[Bind](r, "Ties a widget to registered fields.")
	needsNode[Action](r, "Calls a command when its widget is used.")
	core.Check(r, s.catalog.checkBind)
	core.Check(r, s.catalog.checkAction)
	core.Component[origin](r, core.Named("Origin"), core.Doc("The node of a file that a widget was made from."), core.Presentation(), core.Hidden())

	s.settings = core.Resource(r, Settings{Reference: geom.Vec2{X: p.Width, Y: p.Height}}, core.Doc("The interface's scale and theme."), core.Presentation())
	core.Resource(r, state{s}, core.Named("State"), core.Doc("The layout, the focus and the scroll."), core.Presentation(), core.Hidden())
	core.Event[Event](r, core.Doc("The player has used a widget."))
	core.Event[Notice](r, core.Doc("Something has happened to a widget."), core.Presentation())
	core.Input[record](r, s, core.Named("Record"), core.Doc("What the player did to the interface, for one tick."), core.Hidden())
	r.Command("show", "Shows a .gui file on an entity, in place of any other.", show)

	s.routine = r.Routine(s.refresh)
	s.live.Intercept(input.InterfaceLayer, s.intercept)
	r.System(phases.Startup, s.start, phases.First())
	r.System(phases.PreUpdate, s.catalog.carryOut, phases.First(), phases.If(anyDeeds))
	r.System(phases.PreRender, announce, phases.First())
	r.BetweenTicks(s.ticked)
	r.AfterPreRender(s.frame)
	render.System(r, render.Plan, s.painter.plan)
	render.System(r, render.Prepare, s.painter.prepare)
}

func needsNode[T any](r *core.Registrar, doc string) {
	core.Component[T](r, core.Doc(doc))
	core.Require[T, Node](r)
}

// state is the resource through which systems declare that they use the surface.
type state struct{ surface *surface }

type showArgs struct {
	Entity   archetypes.Entity   `doc:"The entity to show it on. With none, a new one is spawned."`
	Document assets.Handle[Page] `doc:"The file. With none, the entity shows nothing."`
}

func show(args showArgs, c *archetypes.Commands) {
	if args.Entity != 0 {
		archetypes.Add(c, args.Entity, Document{args.Document})
	} else if args.Document != 0 {
		c.Spawn(Document{args.Document})
	}
}
