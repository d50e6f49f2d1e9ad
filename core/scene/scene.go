// Package scene reads and writes scenes and prefabs, and keeps the stack of scenes. Every app has it.
//
// A system takes *[Stack] to change the scene, and *[Prefabs] to spawn a prefab. docs/scenes.md describes the files.
//
// # For games
//
// [Stack], [State], [Prefabs], [Persistent] and [Changed]; [Scene] and [Prefab] are the types of their handles.
//
// # For authors of packages
//
// [Subject] and [Get] serve a core.Check. [Compiler] and [Type] serve the loader of another file that holds entities.
//
// # For editors and tools
//
// [Draft] is a file that is being changed. [Suspended], [Unlinked] and [UnlinkedResources] are the engine's own
// components and resource, which a tool meets in a world.
package scene

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
)

const formatVersion = 1

// The limits of one scene.
const (
	// maxEntities counts the entities of its prefabs too.
	maxEntities = 1 << 23
	// maxNesting is how deeply prefabs can hold prefabs.
	maxNesting = 32

	// maxExpanded bounds the size of the parsed files, each prefab counted once for every copy,
	// and maxColumns the memory of the components.
	maxExpanded = 2 << 30
	maxColumns  = 4 << 30
)

// A Scene is the asset that a scene file becomes. One that a component refers to is loaded only when it is asked for.
type Scene struct {
	blueprint *archetypes.Blueprint
	resources []resourceValue
	unlinked  []keptValue
	facts     facts
	// handles, unless it is nil, is given those of the latest copy.
	handles *[]archetypes.Entity
}

type resourceValue struct {
	of    *Type
	value reflect.Value
}

// A Prefab is a scene file that is spawned as one thing: its first entity, with the others under it.
// One that a component refers to is loaded along with that component's scene.
type Prefab struct{ Scene }

// Blueprint returns the prefab's entities, for archetypes.Commands.Instantiate.
func (p *Prefab) Blueprint() *archetypes.Blueprint { return p.blueprint }

// Persistent keeps an entity, and all that is under it, when its scene is suspended or despawned. It loses a parent that goes.
// Only a restart of the scene whose file made it replaces it, since that would otherwise make a second one.
type Persistent struct{}

// Suspended marks an entity of a scene that another has been pushed over. Dumps leave it out, since it means nothing without its stack. Scene files leave it out, as they do the stack.
type Suspended struct {
	Depth  int  `weft:"min=0,readonly" doc:"How many scenes were on the stack when it was suspended."`
	Hidden bool `weft:"readonly" doc:"Whether suspending disabled it, so that it is enabled when its scene resumes."`
}

// Prefabs is the system parameter that spawns prefabs. It is also the way to their handles.
type Prefabs struct {
	assets.Of[Prefab]
	commands *archetypes.Commands
}

// Bind implements [archetypes.Binder].
func (p *Prefabs) Bind(s *archetypes.Scope) {
	p.Of.Bind(s)
	p.commands = archetypes.NewCommands(s)
}

// Spawn queues a copy of a prefab in the system's commands, and returns the handle of its first entity. Commands that
// follow, such as archetypes.Add, can change that. In PreRender the copy is made of presentation entities.
//
// It waits for a prefab that is not loaded yet. For none, or one that has failed and been reported, it returns zero.
func (p *Prefabs) Spawn(h assets.Handle[Prefab]) archetypes.Entity {
	if h == 0 {
		return 0
	}
	prefab, err := p.Wait(h)
	if err != nil {
		return 0
	}
	return p.commands.Instantiate(prefab.blueprint)
}
