package skeleton_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/systems/motion"
)

func dump(app *core.App) string {
	var text bytes.Buffer
	check(app.Dump(&text))
	return text.String()
}

// The state is taken in the middle of a fade, with the plume and the cape swinging.
func TestAPuppetSurvivesSnapshotsScenesAndReplays(t *testing.T) {
	recording, scene := filepath.Join(t.TempDir(), "a.rec"), filepath.Join(t.TempDir(), "a.scene.json")
	app := start(t, []string{"--assets", "testdata", "--frames", "6", "--record", recording, "--dump", scene}, Puppets{})
	check(app.Run())
	recorded := must(app.Hash())
	check(app.Close())
	replay := start(t, []string{"--replay", recording}, Puppets{})
	if check(replay.Run()); must(replay.Hash()) != recorded {
		t.Error("the replay has another hash")
	}

	app = start(t, []string{"--assets", "testdata"}, Puppets{})
	check(app.Step(6))
	var snapshot archetypes.Snapshot
	check(app.World().Snapshot(&snapshot))
	check(app.Step(30))
	want, text := must(app.Hash()), dump(app)
	loaded := start(t, []string{"--assets", "testdata"}, Puppets{})
	check(loaded.World().Restore(must(loaded.World().ReadSnapshot(must(snapshot.MarshalBinary())))))
	check(app.World().Restore(&snapshot))
	for name, app := range map[string]*core.App{"rewound": app, "loaded": loaded} {
		if check(app.Step(30)); must(app.Hash()) != want {
			t.Errorf("the %s game has gone another way", name)
		}
	}
	staged := start(t, []string{"--assets", "testdata", "--scene", scene}, skeleton.Package{}, cloth.Package{}, motion.Package{})
	check(staged.Step(30))
	if diff := cmp.Diff(text, dump(staged)); diff != "" {
		t.Errorf("the dumped game has gone another way: %s", diff)
	}
	reported(t, append(app.Errors(), staged.Errors()...))
}

func TestAThousandSkeletonsAllocateNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector allocates")
	}
	app := start(t, []string{"--assets", "testdata"}, Puppets{})
	for i := range 1000 {
		app.World().Spawn(skeleton.Skeleton{Rig: assets.Named[skeleton.Rig]("puppet.skeleton.json")}, motion.Velocity{X: 200},
			playing(layer{Clip: "move", Phase: float32(i) / 1000}), reaching(skeleton.Goal{Point: v(30, 100)}))
	}
	check(app.Step(40))
	if allocations := testing.AllocsPerRun(5, func() { check(app.Step(1)) }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}

func TestARigReloadsWhileItPlays(t *testing.T) {
	folder := t.TempDir()
	write := func(bones string) {
		check(os.WriteFile(filepath.Join(folder, "a.skeleton.json"), []byte(`{"bones": [`+bones+`], "jiggles": [{"bone": "a"}],
			"clips": {"up": {"bones": {"a": {"position": [{"y": 5}]}}}}}`), 0o600))
	}
	write(`{"name": "a", "length": 1}`)
	app := start(t, []string{"--assets", folder, "--watch"}, skeleton.Package{})
	e := app.World().Spawn(skeleton.Skeleton{Rig: assets.NewOf[skeleton.Rig](app.World()).Load("a.skeleton.json")}, playing(layer{Clip: "up"}))
	check(app.Step(2))
	write(`{"name": "root", "x": 70}, {"name": "a", "parent": "root", "length": 1}`)
	bones := skeleton.NewBones(app.World())
	for range 2000 {
		check(app.Step(1))
		if a, _ := bones.Of(e, "a"); a.Position == v(70, 5) {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("the bone has not moved; the reports are %v", app.Errors())
}
