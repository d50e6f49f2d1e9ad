package diagnostics_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/phases"
)

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{diagnostics.Package{}}}
}

func (Game) Register(r *core.Registrar) { r.System(phases.ScriptExec, announceWave) }

func announceWave(t core.Time, log *diagnostics.Log) {
	if t.Tick%60 == 0 {
		log.Info("a wave begins", "wave", t.Tick/60)
	}
}

func Example() {
	folder, err := os.MkdirTemp("", "game")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	app, err := core.New([]string{"--data-dir", folder}, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(120); err != nil {
		panic(err)
	}
	logs, _ := filepath.Glob(filepath.Join(folder, "logs", "*.log"))
	text, _ := os.ReadFile(logs[0])
	for line := range strings.Lines(string(text)) {
		if _, afterTime, _ := strings.Cut(line, " "); strings.Contains(line, " system=") {
			fmt.Print(afterTime)
		}
	}
	// Output:
	// tick=60 level=INFO msg="a wave begins" system=game.announceWave wave=1
	// tick=120 level=INFO msg="a wave begins" system=game.announceWave wave=2
}
