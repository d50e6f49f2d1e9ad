package core

import (
	"io"
	"reflect"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/internal/backstage"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/core/schema"
)

// assetHost is the frame loop's side of package assets, where its methods are described.
type assetHost interface {
	Start(w *archetypes.World, journal backstage.Journal) assets.Library
	Install(loader any) (write, read any, err error)
	Watch()
	MountFolder(dir, only string) error
	BeginFrame(budget time.Duration, patient bool)
	Lockstep(on bool)
	EndTick(epoch uint64)
	Request(name string) error
	Probe() *assets.Probe
	TakeProblems() []error
	Close()
}

func newAssetHost() assetHost { return backstage.Open[assetHost](&assets.Host{}) }

// sceneHost is the frame loop's side of package scene, where its methods are described.
type sceneHost interface {
	Attach(w *archetypes.World) scene.Compiler
	Loaders() (assets.Loader[scene.Scene], assets.Loader[scene.Prefab])
	AddType(t *scene.Type, past []*schema.Type, facts backstage.TypeFacts)
	AddCheck(t reflect.Type, check func(scene.Subject, reflect.Value) error)
	Start(scope *archetypes.Scope, packages []string)
	Launch(path string) error
	Request()
	Apply()
	CheckWorld(probe *assets.Probe) []error
	Write(out io.Writer) error
	JSONSchema() any
}

func newSceneHost() sceneHost { return backstage.Open[sceneHost](&scene.Compiler{}) }

// schemaCatalog holds the descriptions of one app's types, and its serializers.
type schemaCatalog interface {
	Of(t reflect.Type) (*schema.Type, error)
	Serialize(t reflect.Type, serializer backstage.Serializer) error
}

func newSchemaCatalog() schemaCatalog { return backstage.Open[schemaCatalog](&schema.Type{}) }
