package gltf_test

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf"
	"github.com/weft-engine/weft/packages/gltf/internal/fixture"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

const armScene = `{"entities": [
	{"name": "arm", "components": {"gltf.Model": {"file": "arm.glb"}, "gltf.Player": {"clip": "bend"}}},
	{"name": "ring", "parent": "arm", "components": {"gltf.Socket": {"node": "elbow"}, "transform3d.Position": {"y": 0.5}}},
	{"name": "bulb", "parent": "arm", "components": {"gltf.Socket": {"node": "lamp"}}}]}`

func armFiles(t *testing.T) string {
	return files{"arm.glb": fixture.Arm().GLB(), "a.scene.json": []byte(armScene), "menu.scene.json": []byte("{}")}.write(t.TempDir())
}

func TestNodesBecomeEntities(t *testing.T) {
	s, arm := startArm(t, transform3d.Position{X: 50_000})
	equal(t, "the entities", s.World().Len(), 6)
	s.at("lamp", 50_000, 2, 0)
	sleeve, found := gltf.NewNodes(s.World()).Find(arm, "sleeve")
	equal(t, "the sleeve", found && sleeve == s.named("sleeve") && get[gltf.Node](s, sleeve).Model == arm, true)
	equal(t, "its mesh", get[mesh.Mesh](s, sleeve), mesh.Mesh{Model: mesh.Named("arm.glb")})
	equal(t, "its joints", fmt.Sprint(get[mesh.Skin](s, sleeve).Joints), fmt.Sprint([]archetypes.Entity{s.named("shoulder"), s.named("elbow")}))
	equal(t, "the lamp", get[render3d.PointLight](s, s.named("lamp")),
		render3d.PointLight{Color: core.Color{R: 1, A: 1}, Intensity: 2, Radius: 9, Cone: math.Pi / 4, InnerCone: 0.25})
	equal(t, "a camera that was not asked for", has[render.Camera](s, s.named("eye")), false)
	equal(t, "the command", must(s.Call("gltf.node", map[string]any{"entity": arm, "node": "sleeve"})), any(sleeve))
	for name, says := range map[string]string{"elbwo": `arm.glb has no node "elbwo"; did you mean "elbow"?`, "node5": "is in another scene"} {
		_, err := s.Call("gltf.node", map[string]any{"entity": arm, "node": name})
		reported(t, []error{err}, says)
	}
	s.step(5)
	equal(t, "the events", s.spawned, 1)

	change(s, arm, func(m *gltf.Model) { m.Scene = "spare" })
	s.step(1)
	equal(t, "the other scene", s.World().Len() == 2 && s.named("node5") != 0, true)
	check(s.World().Remove(arm, reflect.TypeFor[gltf.Model]()))
	s.step(1)
	equal(t, "the entities with no model", s.World().Len(), 1)
	check(s.World().Add(arm, s.model("arm.glb")))
	s.step(1)
	check(s.World().Remove(s.named("elbow"), reflect.TypeFor[transform.Parent]()))
	check(s.World().Despawn(arm))
	equal(t, "the entities at the end", s.World().Len(), 0)
	reported(t, s.Errors())
}

func TestACameraKeepsItsSmoothingWhenTheFileChanges(t *testing.T) {
	s := start(t, "--assets", files{"arm.glb": fixture.Arm().GLB(), "other.glb": fixture.Arm().GLB()}.write(t.TempDir()))
	model := s.model("arm.glb")
	model.Camera = "eye"
	arm := s.World().Spawn(model)
	s.step(1)
	eye := s.named("eye")
	change(s, eye, func(c *render3d.Camera) { c.Smoothing, c.Far = render3d.Temporal, 5 })
	change(s, arm, func(m *gltf.Model) { m.File = s.model("other.glb").File })
	s.step(2)
	equal(t, "the camera", get[render3d.Camera](s, eye), render3d.Camera{Orthographic: 8, Near: 1, Far: 20, Smoothing: render3d.Temporal})
}

func TestNodesFollowTheirModel(t *testing.T) {
	red := mesh.Tint{Color: core.RGB(255, 0, 0)}
	s, arm := startArm(t, render.Layer{Index: 3}, red)
	sleeve, lamp, eye := s.named("sleeve"), s.named("lamp"), s.named("eye")
	set := func(edit func(*gltf.Model)) { change(s, arm, edit); s.step(1) }
	equal(t, "the layers", get[render.Layer](s, sleeve).Index+get[render.Layer](s, lamp).Index, 6)
	equal(t, "the tint", get[mesh.Tint](s, sleeve), red)

	set(func(m *gltf.Model) { m.Camera, m.Brightness, m.NoShadow = "eye", 2, true })
	equal(t, "the camera", get[render3d.Camera](s, eye), render3d.Camera{Orthographic: 8, Near: 1, Far: 20})
	equal(t, "the light", get[render3d.PointLight](s, lamp).Intensity, 4)
	equal(t, "no shadow", get[mesh.Mesh](s, sleeve).NoShadow, true)
	set(func(m *gltf.Model) { m.Camera, m.NoLights = "", true })
	equal(t, "a camera or a light", has[render.Camera](s, eye) || has[render3d.PointLight](s, lamp), false)

	for _, own := range []bool{false, true} {
		change(s, sleeve, func(m *mesh.Mesh) { m.Hidden = own })
		set(func(m *gltf.Model) { m.Hidden, m.NoLights = true, false })
		equal(t, "hidden", get[mesh.Mesh](s, sleeve).Hidden && !has[render3d.PointLight](s, lamp), true)
		set(func(m *gltf.Model) { m.Hidden = false })
		equal(t, "hidden afterwards", get[mesh.Mesh](s, sleeve).Hidden, own)
	}
	check(s.World().Add(arm, archetypes.Disabled{}))
	s.step(1)
	equal(t, "a light of a disabled model", has[render3d.PointLight](s, lamp), false)
	reported(t, s.Errors())
}

func TestADirectionalLightTurnsWithItsNode(t *testing.T) {
	f := fixture.Arm().Set("extensions.KHR_lights_punctual.lights.0", `{"type": "directional", "intensity": 3.14159265}`)
	s := start(t, "--assets", files{"sun.glb": f.GLB()}.write(t.TempDir()))
	s.World().Spawn(s.model("sun.glb"), transform3d.Rotation(geom3.Euler(math.Pi/2, 0, 0)))
	s.step(1)
	sun := get[render3d.Sun](s, s.named("lamp"))
	equal(t, "its intensity", sun.Intensity, 1)
	equal(t, "shining west", sun.Direction.Sub(geom3.Vec3{X: -1}).Length() < 1e-5, true)
}

func TestWrongNamesAreReportedOnce(t *testing.T) {
	s, arm := startArm(t, gltf.Player{Clip: "bnd"})
	change(s, arm, func(m *gltf.Model) { m.Scene, m.Camera = "sprae", "main" })
	s.World().Spawn(transform.Parent{Entity: arm}, gltf.Socket{Node: "lmap"})
	s.World().Spawn(gltf.Model{File: mesh.Named("box")})
	s.World().Spawn(s.model("amr.glb"), gltf.Player{Clip: "bend"})
	s.step(5)
	reported(t, s.Errors(), `arm.glb has no clip "bnd"; did you mean "bend"?`, "box is not a glTF file",
		`no scene "sprae"; did you mean "spare"?`, `no camera "main"; it has ["eye"]`, `no node "lmap"; did you mean "lamp"?`, "amr.glb")
}

func TestModelsSurviveDumpsSnapshotsAndReplays(t *testing.T) {
	folder := armFiles(t)
	flags := []string{"--assets", folder, "--scene", "a.scene.json"}
	s := start(t, flags...)
	s.at("ring", 0, 1.5, 0)
	s.step(10)
	must(s.Call("gltf.play", map[string]any{"entity": s.named("arm"), "clip": "grow", "fade": 1}))
	s.step(10)
	var snapshot archetypes.Snapshot
	check(s.World().Snapshot(&snapshot))
	files{"dump.scene.json": []byte(s.dump())}.write(folder)
	s.step(70)
	hash, text := must(s.Hash()), s.dump()

	loaded := start(t, flags...)
	check(loaded.World().Restore(must(loaded.World().ReadSnapshot(must(snapshot.MarshalBinary())))))
	check(s.World().Despawn(s.named("arm")))
	s.step(1)
	check(s.World().Restore(&snapshot))
	for name, s := range map[string]*stage{"rewound": s, "loaded": loaded} {
		s.step(70)
		equal(t, "the hash of the "+name+" game", must(s.Hash()), hash)
	}
	dumped := start(t, "--assets", folder, "--scene", "dump.scene.json")
	dumped.step(70)
	if diff := cmp.Diff(text, dumped.dump()); diff != "" {
		t.Errorf("the dumped game has gone another way: %s", diff)
	}
	reported(t, append(s.Errors(), dumped.Errors()...))
}

func TestARewindPastTheSpawningSpawnsOnce(t *testing.T) {
	s := &stage{t: t}
	s.App = must(core.New([]string{"--headless", "--assets", armFiles(t)}, rewind.Package{Ticks: 20}, s))
	defer s.Close()
	s.World().Spawn(s.model("arm.glb"), gltf.Player{Clip: "slide"})
	s.step(10)
	hash := must(s.Hash())
	must(s.Call("rewind.back", map[string]any{"ticks": 9}))
	s.step(10)
	equal(t, "the entities", s.World().Len(), 6)
	equal(t, "the hash", must(s.Hash()), hash)
}

func TestNodesBelongToTheirModelsScene(t *testing.T) {
	s := start(t, "--assets", armFiles(t), "--scene", "a.scene.json")
	must(s.Call("core.overlayScene", map[string]any{"scene": "menu.scene.json"}))
	s.step(2)
	change(s, s.named("arm"), func(m *gltf.Model) { m.Scene = "spare" })
	s.step(1)
	must(s.Call("core.popScene", nil))
	s.step(2)
	equal(t, "a node that was spawned under an overlay", s.named("node5") != 0, true)
}

func TestAReloadKeepsWhatIsAttachedAndReplays(t *testing.T) {
	folder, recording := armFiles(t), filepath.Join(t.TempDir(), "a.replay")
	f := fixture.Arm()
	files{"arm.glb": f.Embedded()}.write(folder)
	s := start(t, "--assets", folder, "--scene", "a.scene.json", "--watch", "--record", recording)
	elbow := s.named("elbow")
	s.step(2)
	// The elbow and the shoulder change places in the tree, and the lamp goes.
	f.Set("nodes.2.children", "[1]").Set("nodes.1.children", "[]").Set("nodes.2.translation", "[0, 0, 7]").Set("scenes.1.nodes", "[0, 2, 5]")
	files{"arm.glb": f.Embedded()}.write(folder)
	for deadline := time.Now().Add(20 * time.Second); s.named("node5") == 0; time.Sleep(time.Millisecond) {
		if s.step(1); time.Now().After(deadline) {
			t.Fatalf("nothing happened; the reports are %v", s.Errors())
		}
	}
	s.step(2)
	equal(t, "the entities", s.World().Len(), 7)
	equal(t, "the ring's parent", get[transform.Parent](s, s.named("ring")).Entity, elbow)
	equal(t, "the bulb's parent", get[transform.Parent](s, s.named("bulb")).Entity, s.named("arm"))
	s.at("shoulder", 0, 0, 7)
	reported(t, s.Errors(), `the socket of entity "bulb"`)
	played := s.dump()
	check(s.Close())

	replay := start(t, "--replay", recording)
	check(replay.Run())
	equal(t, "the replay", replay.dump(), played)
}

func TestDescribe(t *testing.T) {
	f := fixture.Arm().Set("nodes.0.weights", "[0.5]").Set("nodes.1.translation", "[1, 0, 0]")
	models := mesh.NewModels(start(t, "--assets", files{"arm.glb": f.GLB()}.write(t.TempDir())).World())
	want := gltf.Contents{
		Scenes: []string{"spare", "arm"}, Nodes: []string{"sleeve", "shoulder", "elbow", "lamp", "eye", "node5"}, Cameras: []string{"eye"},
		Clips: []gltf.Clip{{Name: "bend", Seconds: 1}, {Name: "slide", Seconds: 1}, {Name: "grow", Seconds: 1}}, Targets: map[string][]string{"sleeve": {"long"}},
		Bounds: geom3.Box{Min: geom3.Vec3{X: 0.75}, Max: geom3.Vec3{X: 1.25, Y: 2.5}},
	}
	if diff := cmp.Diff(want, gltf.Describe(models.Get(models.Load("arm.glb")))); diff != "" {
		t.Error(diff)
	}
}
