package ui

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// A surface is the presentation of all the widgets. It changes the world only while no system runs: after PreRender, and
// as input comes in.
type surface struct {
	options    Package
	catalog    catalog
	settings   *Settings
	live       *input.Live
	translator Translator
	routine    *phases.Routine
	*tools

	widgets map[archetypes.Entity]*widget
	// roots are from the back. Layers has those that are shown, and then the open dialogs.
	roots, layers []*widget
	// bound has the widgets with bindings, and holders the documents and the lists.
	bound, holders []*widget
	queued         []*widget
	sweeps         uint64
	links          archetypes.Version
	byName         map[string]*archetypes.Entity
	nameVersion    archetypes.Version

	// stale is set when a tick has run since the last refresh, and again when the last refresh has spawned something.
	stale, again bool
	// These say which steps are due: listing the bound widgets, working out what is shown, and placing things in pixels.
	relist, reflag, moved bool
	// failure is what went wrong as input came in, which ends the game at the next frame.
	failure error

	wardrobe
	theme    *Theme
	revision uint64
	pictures map[sprite.Image]*sprite.Picture
	// size is in pixels, of which there are scale to a unit. The clock is real seconds.
	size  geom.Vec2
	scale float32
	clock float64

	// revealed is to be scrolled into view once it has a place.
	revealed     *widget
	revealAtOnce bool

	moving []*widget
	stats  Stats
	expansion
	pointer pointer
	keys    keys
	popup   popup
	outbox  outbox
	painter painter

	// documents is the world's own, since a write through the routine's scope would not count as new to it.
	documents *archetypes.Rows[ownDocument]

	untranslated    bool
	letters, digits []byte
	args            []Arg
}

// tools holds the parameters of the surface's routine.
type tools struct {
	columns     *archetypes.Query[columns]
	linkColumns *archetypes.Query[linkColumns]
	nameColumn  *archetypes.Query[nameColumn]
	children    *archetypes.Sources[transform.Parent]
	presented   *archetypes.Reader[archetypes.Presentation]
	nameOf      *archetypes.Reader[core.Name]
	actions     *archetypes.Reader[Action]
	origins     *archetypes.Reader[origin]
	names       *core.Names
	commands    *archetypes.Commands
	errors      *archetypes.Errors
	screen      *render.Screen
	pace        *core.Frame
	engraver    text.Engraver
	pages       assets.Of[Page]
	themes      assets.Of[Theme]
	fonts       assets.Of[text.Typeface]
	images      assets.Of[sprite.Picture]
}

// Bind implements [archetypes.Binder].
func (t *tools) Bind(s *archetypes.Scope) {
	t.columns, t.linkColumns, t.nameColumn = archetypes.NewQuery[columns](s), archetypes.NewQuery[linkColumns](s), archetypes.NewQuery[nameColumn](s)
	t.children, t.presented = archetypes.NewSources[transform.Parent](s), archetypes.NewReader[archetypes.Presentation](s)
	t.nameOf, t.actions, t.origins = archetypes.NewReader[core.Name](s), archetypes.NewReader[Action](s), archetypes.NewReader[origin](s)
	t.names, t.commands, t.errors = core.NewNames(s), archetypes.NewCommands(s), archetypes.NewErrors(s)
	t.screen, t.pace = archetypes.ReadResource[render.Screen](s), archetypes.ReadResource[core.Frame](s)
	for _, b := range []archetypes.Binder{&t.engraver, &t.pages, &t.themes, &t.fonts, &t.images} {
		b.Bind(s)
	}
	archetypes.Resource[state](s).surface.tools = t
}

func newSurface(p Package, live *input.Live) *surface {
	s := &surface{
		options: p, live: live, catalog: catalog{fields: map[string]*field{}, grants: slices.Clone(p.Allow)}, stale: true, scale: 1,
		widgets: map[archetypes.Entity]*widget{}, byName: map[string]*archetypes.Entity{}, pictures: map[sprite.Image]*sprite.Picture{},
		expansion: expansion{arriving: map[archetypes.Entity]*instance{}, memos: map[string]memo{}},
	}
	s.keys.ringed, s.painter.surface = true, s
	return s
}

func (s *surface) start(caller *core.Caller, w *archetypes.World, themes *assets.Of[Theme], settings *Settings) {
	s.catalog.registry, s.catalog.world = caller.Registry(), w
	s.documents = archetypes.NewRows[ownDocument](w)
	if s.options.ThemeFile != "" {
		settings.Theme = themes.Handle(s.options.ThemeFile)
	}
}

// frame follows PreRender.
func (s *surface) frame() error {
	if s.settle(); s.failure != nil {
		return s.failure
	}
	s.clock += float64(s.pace.Delta)
	s.repeat()
	s.animate(s.pace.Delta)
	// The end of a scroll can start a hover, which a screenshot shows at its end too.
	if s.place(); s.pace.Delta == 0 {
		s.animate(0)
		s.place()
	}
	return nil
}

// settle brings the surface up to date with the world. What a document or a list spawns takes another round.
func (s *surface) settle() {
	for s.stale, s.again = false, true; s.again && s.failure == nil; {
		if _, err := s.routine.Run(); err != nil {
			s.failure = s.routine.Failure(err)
			return
		}
	}
	clear(s.memos)
	s.place()
}

func (s *surface) refresh(*tools) {
	s.again = false
	if s.linkColumns.ChangedSince(&s.links) {
		s.link()
	}
	if len(s.widgets) == 0 {
		return
	}
	s.follow()
	s.copyComponents()
	s.findNames()
	for _, w := range s.queued {
		if w.pending&newBonds != 0 && !w.dead {
			s.rebind(w)
		}
		if w.pending&newStyle != 0 && !w.dead {
			s.restyle(w)
		}
		w.pending &^= newBonds | newStyle
	}
	if s.relist {
		s.relist, s.bound, s.holders = false, emptied(s.bound), emptied(s.holders)
		s.list(s.roots)
	}
	for _, w := range s.bound {
		s.poll(w)
	}
	s.recall()
	for _, w := range s.holders {
		s.expand(w)
	}
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

func (s *surface) list(widgets []*widget) {
	for _, w := range widgets {
		if w.bonds.any() {
			s.bound = append(s.bound, w)
		}
		if w.kind == documentKind || w.kind == listKind || len(w.holder.roots) > 0 {
			s.holders = append(s.holders, w)
		}
		s.list(w.children)
	}
}

// await returns an asset, and stops the frame for one that is on its way, so that no input meets half an interface.
func await[T any](of *assets.Of[T], h assets.Handle[T]) *T {
	if h == 0 {
		return nil
	}
	asset := of.Get(h)
	if asset == nil && of.Err(h) == nil {
		asset, _ = of.Wait(h)
	}
	return asset
}

// follow takes in what bears on every widget: the screen, the theme, the language, fonts and images.
func (s *surface) follow() {
	// A minimised window has no size, and must not cost the lists their scroll.
	if size := (geom.Vec2{X: float32(s.screen.Width), Y: float32(s.screen.Height)}); size.X > 0 && size.Y > 0 {
		scale, reference := s.screen.Scale, s.settings.Reference
		if x, y := size.X/max(sane(reference.X), 0), size.Y/max(sane(reference.Y), 0); sane(min(x, y)) > 0 {
			scale = min(x, y)
		}
		scale = cmp.Or(max(sane(scale), 0), 1) * cmp.Or(max(sane(s.settings.Zoom), 0), 1)
		if scale = min(max(scale, 1.0/64), 64); size != s.size || scale != s.scale {
			s.size, s.scale, s.moved = size, scale, true
			s.painter.spoil()
		}
	}
	var due chores
	if theme := await(&s.themes, s.settings.Theme); theme != s.theme || s.sheets == nil {
		s.theme, due = theme, newStyle
		s.change(s.options.Theme, theme)
	}
	if s.translator != nil && s.translator.Revision() != s.revision {
		s.revision, due = s.translator.Revision(), due|newShape
	}
	if s.engraver.Stale() {
		due |= newShape
	}
	for image, known := range s.pictures {
		if s.images.Get(image) != known {
			due |= newPicture
		}
	}
	if due&newPicture != 0 {
		clear(s.pictures)
	}
	if due != 0 {
		s.painter.spoil()
		s.queueAll(s.roots, due)
	}
}

func (s *surface) queueAll(widgets []*widget, c chores) {
	for _, w := range widgets {
		s.queue(w, c)
		s.queueAll(w.children, c)
	}
}

// Stats counts the interface's work since the game began. Subtract two readings to get a frame's.
type Stats struct {
	// Widgets is the number of nodes now.
	Widgets int
	// Layouts counts the nodes whose insides have been laid out, and Paints those whose quads have been made.
	Layouts, Paints uint64
}
