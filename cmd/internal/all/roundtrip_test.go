package all

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/saves"
)

// outsideTheSimulation has the resources that tick systems can use, but that snapshots and saves leave out by design.
var outsideTheSimulation = map[string]string{
	"rewind.Request": "a game that is loaded must not rewind",
	"saves.Slots":    "it tells of the disk, and is recorded as input is",
	"audio.Volumes":  "it is a setting of the player's",
}

// Every simulated component goes on an entity of its own, and every simulated resource is set, with no field at its default.
// No tick runs, since the values make no sense together.
func TestEverySimulatedTypeRoundTrips(t *testing.T) {
	folder := folderOfEveryKind(t)
	flags := []string{"--data-dir", t.TempDir(), "--assets", folder}
	source := start(t, flags, everything()...)
	w := source.World()
	f := filler{t: t, entity: w.Spawn(core.Name("target")), files: fileOfEachKind(t, source)}
	clock := *archetypes.Resource[core.Time](w)
	holders, values := map[string]archetypes.Entity{}, map[*core.TypeInfo]reflect.Value{}
	for _, info := range source.Registry().Types {
		if info.Presentation || info.Kind != core.ComponentType && info.Kind != core.ResourceType {
			continue
		}
		value := reflect.New(info.Type.Go).Elem()
		value.Set(reflect.ValueOf(info.Default))
		f.fill(info.Name, info.Type, nil, value, 0)
		switch v := value.Addr().Interface().(type) {
		case *core.Time:
			// A game's tick rate is its own, whatever it loads.
			v.Rate, v.Delta = clock.Rate, clock.Delta
		case *plants.Flora:
			// This is a request, which loading a scene serves and clears.
			v.BuiltIn = false
		}
		if values[info] = value; info.Kind == core.ResourceType {
			info.Resource().Set(value)
		} else if holders[info.Name] = w.Spawn(value.Interface()); info.Type.Go != reflect.TypeFor[core.Name]() {
			must(t, w.Add(holders[info.Name], core.Name(info.Name)))
		}
	}
	if len(holders) == 0 || len(holders) == len(values) {
		t.Fatal("there are no components, or no resources")
	}
	t.Logf("%d components and %d resources", len(holders), len(values)-len(holders))

	// compare looks at the fields that scenes keep or, with all set, at every field. The hash covers the unexported ones.
	compare := func(t *testing.T, app *core.App, all bool) {
		names := core.NewNames(app.World())
		for i, info := range app.Registry().Types {
			want, filled := values[source.Registry().Types[i]]
			if !filled || !all && !info.Saved {
				continue
			}
			got := info.Resource()
			if info.Kind == core.ComponentType {
				holder, _ := names.Find(nameOf(source, holders[info.Name]))
				for _, c := range app.World().Components(holder) {
					if reflect.TypeOf(c) == info.Type.Go {
						got = reflect.ValueOf(c)
					}
				}
			}
			if !got.IsValid() && !all && info.Name == "gltf.Instance" {
				// It lists the nodes that a model has spawned, so by design it goes when it is found without the model.
				continue
			} else if !got.IsValid() {
				t.Errorf("%s is lost", info.Name)
				continue
			}
			now, before := written(t, app, info.Type, got, all), written(t, source, source.Registry().Types[i].Type, want, all)
			if reason, outside := outsideTheSimulation[info.Name]; outside && all {
				if now == before {
					t.Errorf("%s comes back, though %s", info.Name, reason)
				}
			} else if now != before {
				t.Errorf("%s has lost %q, and gained %q", info.Name, lacking(t, now, before), lacking(t, before, now))
			}
		}
		if got, want := hashOf(t, app), hashOf(t, source); all && got != want {
			t.Errorf("the hash is %x, and was %x", got, want)
		}
	}

	t.Run("scene", func(t *testing.T) {
		var dump bytes.Buffer
		must(t, source.Dump(&dump))
		scene := filepath.Join(folder, "every.scene.json")
		must(t, os.WriteFile(scene, dump.Bytes(), 0o600))
		compare(t, start(t, append([]string{"--scene", scene}, flags...), everything()...), false)
	})
	t.Run("snapshot", func(t *testing.T) {
		var snapshot archetypes.Snapshot
		must(t, w.Snapshot(&snapshot))
		data, err := snapshot.MarshalBinary()
		must(t, err)
		app := start(t, flags, everything()...)
		read, err := app.World().ReadSnapshot(data)
		must(t, err)
		must(t, app.World().Restore(read))
		compare(t, app, true)
	})
	t.Run("save", func(t *testing.T) {
		must(t, saves.Save(w, "every", saves.Details{}))
		app := start(t, flags, everything()...)
		warnings, err := saves.Load(app.World(), "every")
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		compare(t, app, true)
	})
}

func nameOf(app *core.App, e archetypes.Entity) core.Name {
	for _, c := range app.World().Components(e) {
		if name, ok := c.(core.Name); ok {
			return name
		}
	}
	return ""
}

// written gives a value as JSON, with entities by name, since a scene does not keep their handles.
func written(t *testing.T, app *core.App, of *schema.Type, value reflect.Value, unsaved bool) string {
	out := schema.Writer{Unsaved: unsaved, Entity: func(out *schema.Writer, e archetypes.Entity) { out.Text(string(nameOf(app, e))) }}
	must(t, out.Value(of, value))
	return string(out.Bytes)
}
