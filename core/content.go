package core

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/internal/backstage"
	"github.com/weft-engine/weft/core/internal/report"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

// content is an app's assets and scenes.
type content struct {
	app     *App
	assets  assetHost
	library *assets.Library
	scenes  sceneHost
	// scene is the path of --scene among the assets.
	scene string
	// early has the problems of what Startup has loaded under --check, which may find them again.
	early []error
}

// sweepSeconds is how long an asset must go unused, at least, to be freed.
const sweepSeconds = 5

// Asset registers the loader of assets of type T. Components can then hold an [assets.Handle] of T, which files write
// as a path, and systems can take *[assets.Of] of T.
func Asset[T any](r *Registrar, loader assets.Loader[T]) {
	write, read, err := r.app.content.assets.Install(&loader)
	if err != nil {
		r.Fail(err)
		return
	}
	Serializer(r, loader.Name, write.(func(assets.Handle[T]) string), read.(func(string) (assets.Handle[T], error)))
}

// Check registers a function that finds mistakes in a T which show only beside other components or assets, such as the name
// of a clip. T is a component, or the arguments of a command that files can call. Only --check and "weft check" run it, on
// several goroutines. It returns nil, or mistakes joined with [errors.Join]; [schema.At] leads each to its field, and so to
// its line, and one that is an [assets.Warning] fails nothing.
func Check[T any](r *Registrar, check func(s scene.Subject, value T) error) {
	if !authoring {
		return
	}
	r.app.content.scenes.AddCheck(reflect.TypeFor[T](), func(s scene.Subject, v reflect.Value) error { return check(s, v.Interface().(T)) })
}

// Describe calls use, once every package has registered and before Startup, with the description of a Go type as this app's
// files hold it. It is for a loader that reads values of a type that is no component. A type that no file can hold stops the app.
func (r *Registrar) Describe(t reflect.Type, use func(*schema.Type)) {
	r.app.bindings = append(r.app.bindings, func() error {
		described, err := r.app.registry.schemas.Of(t)
		if err != nil {
			return fmt.Errorf("package %s: %s: %w", r.owner, t, err)
		}
		use(described)
		return nil
	})
}

// assetJournal is a [Journal] that is used once in each tick, and another for the loading of saved games.
type assetJournal struct {
	*Journal
	adoptions *Journal
}

func (j assetJournal) Note(data []byte) []byte { return j.Journal.Note(func() []byte { return data }) }

func (j assetJournal) Peek() []byte { return j.app.replayer.reader.Note(j.name, 1) }

func (j assetJournal) NoteAdopted(data []byte) []byte {
	return j.adoptions.Note(func() []byte { return data })
}

func (c *content) register(r *Registrar) {
	a := r.app
	c.app, c.assets, c.scenes = a, newAssetHost(), newSceneHost()
	library, compiler := c.assets.Start(a.world, assetJournal{r.Journal(), r.Journal()}), c.scenes.Attach(a.world)
	c.library = Resource(r, library, Doc("The game's assets."), Presentation())
	r.OnClose(c.assets.Close)

	scenes, prefabs := c.scenes.Loaders()
	Asset(r, scenes)
	Asset(r, prefabs)
	Component[scene.Persistent](r, Doc("Keeps an entity, and all under it, when the scene changes."))
	Component[scene.Suspended](r, Doc("Marks an entity of a scene that another has been pushed over."), Unsaved(), Hidden())
	Component[scene.Unlinked](r, Doc("An entity's components of packages that are not linked."), Unsaved(), Hidden())
	Resource(r, scene.UnlinkedResources{}, Doc("The scene's resources of packages that are not linked."), Unsaved(), Hidden())
	Resource(r, scene.State{}, Named("Scenes"), Doc("The stack of scenes."), Unsaved(), Hidden())
	Resource(r, compiler, Named("SceneCompiler"), Doc("Turns files into entities, and knows the scene of --scene."), Presentation(), Hidden())
	Event[scene.Changed](r, Named("SceneChanged"), Doc("A request to change the scene has been carried out, or has failed."))
	c.registerCommands(r)
	r.BetweenTicks(c.endTick)
}

// start comes once the registry is complete.
func (c *content) start() error {
	a := c.app
	var packages []string
	for _, p := range a.registry.Packages {
		packages = append(packages, p.Name)
	}
	for _, t := range a.registry.Types {
		if t.Kind != ComponentType && t.Kind != ResourceType {
			continue
		}
		facts := backstage.TypeFacts{Doc: t.Doc, Default: reflect.ValueOf(t.Default), Key: t.SceneKey, Saved: t.Saved, Owned: t.Relation == "owned"}
		if t.Kind == ResourceType {
			facts.Resource = t.current()
		}
		c.scenes.AddType(&scene.Type{Name: t.Name, Schema: t.Type, History: t.History}, t.Past, facts)
	}
	c.scenes.Start(archetypes.NewScope(a.world, a.schedule.Claim("core.scenes"), archetypes.Simulating), packages)
	if a.options.onlyPrints() {
		return nil
	}
	return c.mount()
}

func (c *content) beginFrame(patient bool) { c.assets.BeginFrame(c.library.Budget, patient) }

func (c *content) endTick(*archetypes.World) error {
	a := c.app
	c.scenes.Request()
	c.assets.EndTick(a.time.Tick / uint64(sweepSeconds*a.ticker.Rate))
	c.scenes.Apply()
	return nil
}

// launch follows Startup, so that the scene can show the assets that Startup adds.
func (c *content) launch() error {
	if c.scene == "" || c.app.options.check {
		return nil
	}
	err := c.scenes.Launch(c.scene)
	if err != nil {
		// It ends the game, and need not be said twice.
		c.report(slices.DeleteFunc(c.assets.TakeProblems(), func(p error) bool { return errors.Is(p, err) }))
	}
	return err
}

func (c *content) report(problems []error) {
	if c.app.options.check {
		c.early = append(c.early, problems...)
		return
	}
	for _, problem := range problems {
		c.app.world.Report(problem)
	}
}

// check serves --check.
func (c *content) check() error {
	a, failures, files := c.app, 0, 0
	problems := c.library.Check(func(_, total int) { files = total })
	// The scene of --scene is one whatever its name is.
	if c.scene != "" && !strings.HasSuffix(strings.ToLower(c.scene), ".scene.json") {
		if err := c.scenes.Launch(c.scene); err != nil {
			problems = append(problems, err)
		}
	}
	for _, problem := range c.scenes.CheckWorld(c.assets.Probe()) {
		if !slices.ContainsFunc(problems, func(old error) bool { return old.Error() == problem.Error() }) {
			problems = append(problems, problem)
		}
	}
	said := map[string]bool{}
	for _, problem := range problems {
		if fmt.Fprintln(a.stderr, problem); !assets.IsWarning(problem) {
			failures++
		}
		for line := range strings.SplitSeq(problem.Error(), "\n") {
			said[line] = true
		}
	}
	// By lines, since the mistakes of one file can come as one error, or apart.
	for _, problem := range c.early {
		if slices.ContainsFunc(strings.Split(problem.Error(), "\n"), func(line string) bool { return !said[line] }) {
			a.world.Report(problem)
		}
	}
	a.drainErrors()
	summary := fmt.Sprintf("files: %d, errors: %d, warnings: %d", files, failures, len(problems)-failures)
	if failures > 0 {
		return errors.New("the assets have errors (" + summary + ")")
	}
	_, err := fmt.Fprintln(a.stdout, summary)
	return err
}

// Dump writes the simulated world as a scene, as --dump does: every saved resource and component that is registered, and
// neither the clock nor the random state. A component that is not registered is left out, and reported once.
func (a *App) Dump(out io.Writer) error {
	defer a.drainErrors()
	return a.content.scenes.Write(out)
}

// SceneSchema writes the JSON Schema of the app's scenes and prefabs, as --scene-schema does.
func (a *App) SceneSchema(out io.Writer) error {
	return report.Write(out, a.content.scenes.JSONSchema())
}
