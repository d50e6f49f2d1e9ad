package particles

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// A Handle refers to an [Effect]. It is the same in every run, and files hold its path or name. The zero Handle is none.
type Handle = assets.Handle[Effect]

// Named returns the handle for a preset, an added effect or a path from the asset folder, whether or not there is one yet.
func Named(name string) Handle { return assets.Named[Effect](name) }

// Effects is the system parameter that reaches the effects, in any phase. Load, Remove and the rest are those of [assets.Of].
type Effects struct {
	assets.Of[Effect]
	live *Live
}

// NewEffects returns the way to a world's effects from outside a system. It acts as in Startup.
func NewEffects(w *archetypes.World) *Effects {
	return &Effects{*assets.NewOf[Effect](w), archetypes.Resource[Live](w)}
}

// Bind implements [archetypes.Binder].
func (fx *Effects) Bind(s *archetypes.Scope) {
	fx.Of.Bind(s)
	// Only the description of Effect is read through this, and that never changes.
	fx.live = archetypes.Resource[Live](s.World())
}

// Add copies an effect and gives it a name, or says which field is wrong. It replaces any other of that name, a preset too,
// and the emitters that play it start again. It panics in a tick system.
func (fx *Effects) Add(name string, e Effect) (Handle, error) {
	if name == "" {
		return 0, errors.New("an effect needs a name")
	}
	if err := e.check(fx.live.described); err != nil {
		return 0, fmt.Errorf("effect %s: %w", name, err)
	}
	e.Bursts, e.Colors, e.ColorOverLife = slices.Clone(e.Bursts), slices.Clone(e.Colors), slices.Clone(e.ColorOverLife)
	e.AlphaOverLife, e.SizeOverLife, e.SpeedOverLife = slices.Clone(e.AlphaOverLife), slices.Clone(e.SizeOverLife), slices.Clone(e.SpeedOverLife)
	return fx.Of.Add(name, &e), nil
}

// fileVersion is that of the format of *.particles.
const fileVersion = 1

func (l *Live) load(file *assets.Loading) (*Effect, error) {
	root, err := file.Parse()
	if err != nil {
		return nil, err
	}
	e, err := read(l.described, root, file.Links())
	if err == nil && e.Rate == 0 && len(e.Bursts) == 0 && root.Member("rate").Kind() == document.Absent {
		file.Warn(root.Errorf(`the effect has no rate and no bursts; write "rate": 0 if the game gives it its particles`))
	}
	return e, err
}

func read(described *schema.Type, root document.Value, links *schema.Links) (*Effect, error) {
	keys := []string{"version", "preset"}
	for _, f := range described.Fields {
		keys = append(keys, f.Name)
	}
	values, err := schema.Keys(root, "an effect", keys...)
	if err != nil {
		return nil, err
	}
	if v := values[0]; v.Kind() != document.Absent {
		if n, _ := strconv.ParseFloat(v.Text(), 64); n != fileVersion {
			return nil, v.Errorf("the version is %s, and this program reads %d", v, fileVersion)
		}
	}
	var e Effect
	if v := values[1]; v.Kind() != document.Absent {
		if e, err = Preset(v.Text()); err != nil {
			return nil, v.Errorf("preset: %w", err)
		}
	}
	for i, value := range values[2:] {
		if f := &described.Fields[i]; value.Kind() != document.Absent {
			if err := readField(f, reflect.ValueOf(&e).Elem().FieldByIndex(f.Index), value, links); err != nil {
				return nil, schema.Within(f.Name, err)
			}
		}
	}
	if err := e.check(described); err != nil {
		return nil, locate(root, err.Path).Errorf("%w", err)
	}
	return &e, nil
}

func readField(f *schema.Field, into reflect.Value, from document.Value, links *schema.Links) error {
	r, ranged := into.Addr().Interface().(*Range)
	if !ranged {
		return f.Read(into, from, links)
	}
	// Half of a preset's range must not outlast the other half.
	*r = Range{}
	switch from.Kind() {
	case document.Object:
		return f.Read(into, from, links)
	case document.List:
		return from.Errorf(`expected a number or {"min": …, "max": …}, not %s`, from)
	}
	err := f.Type.Fields[0].Read(reflect.ValueOf(&r.Min).Elem(), from, links)
	r.Max = r.Min
	return err
}

// locate follows a path as far as the file has it.
func locate(at document.Value, path []string) document.Value {
	for _, name := range path {
		next := at.Member(name)
		for i, item := range at.Items() {
			if strconv.Itoa(i) == name {
				next = item
			}
		}
		if next.Kind() == document.Absent {
			break
		}
		at = next
	}
	return at
}

// Preset returns a copy of a built-in effect, to be changed and added: rain, snow, fire, smoke, sparks or explosion.
// They suit a view of about a thousand units.
func Preset(name string) (Effect, error) {
	var names []string
	for _, p := range presets() {
		if strings.EqualFold(p.name, strings.TrimSpace(name)) {
			return p.Effect, nil
		}
		names = append(names, p.name)
	}
	if near := schema.Suggest(name, names); near != "" {
		return Effect{}, fmt.Errorf("there is no preset %.40q%s", name, near)
	}
	return Effect{}, fmt.Errorf("there is no preset %.40q; there are %s", name, strings.Join(names, ", "))
}
