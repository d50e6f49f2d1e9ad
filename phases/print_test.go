package phases_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/phases"
)

func TestTextAndMermaid(t *testing.T) {
	_, s := newSchedule(t, phases.Serial)
	s.Add(phases.Startup, "game", func(*commands) {}, phases.Named("setUp"))
	s.Add(phases.Physics, "game", func(*score) {}, phases.Named("a"))
	s.Add(phases.Physics, "game", func(*score) {}, phases.Named("b"), phases.WhilePaused())
	s.Add(phases.Physics, "game", func() {}, phases.Named("c"), phases.If(func(score) bool { return true }))
	s.Add(phases.Physics, "game", func() {}, phases.Named("d"), phases.After("game.a"))
	s.Add(phases.Physics, "game", func(*archetypes.World) {}, phases.Named("e"))
	must(t, s.Build())
	equal(t, "Text", s.Text(), `Startup
  game.setUp (spawns in turn)
Physics
  game.a
  game.b (also while paused)
      after game.a: both write phases_test.score
  game.c (conditional)
      after game.b: phases_test.score is written, then read
  game.d
      after game.a: asked for with After
  game.e
      after game.c: game.e takes the whole world
      after game.d: game.e takes the whole world
`)
	equal(t, "Mermaid", s.Mermaid(), `flowchart LR
  subgraph Startup
    direction TB
    Startup0["game.setUp (spawns in turn)"]
  end
  subgraph Physics
    direction TB
    Physics0["game.a"]
    Physics1["game.b (also while paused)"]
    Physics0 -->|"both write phases#95;test.score"| Physics1
    Physics2["game.c (conditional)"]
    Physics1 -->|"phases#95;test.score is written, then read"| Physics2
    Physics3["game.d"]
    Physics0 -->|"asked for with After"| Physics3
    Physics4["game.e"]
    Physics2 -->|"game.e takes the whole world"| Physics4
    Physics3 -->|"game.e takes the whole world"| Physics4
  end
  Startup ==> Physics
`)
}

func TestOddNamesStayText(t *testing.T) {
	_, s := newSchedule(t, phases.Serial)
	s.Add(phases.Physics, "game", func(*archetypes.World) {}, phases.Named("a\"]\nend\n<b>|`x`%%\x1b[2J"))
	s.Add(phases.Physics, "game", func() {})
	must(t, s.Build())
	equal(t, "lines of text", strings.Count(s.Text(), "\n"), 4)
	equal(t, "the text has an escape character", strings.Contains(s.Text(), "\x1b"), false)
	labels := regexp.MustCompile(`"([a-zA-Z0-9 .,()]|#[0-9]+;)*"`)
	equal(t, "Mermaid without its labels", labels.ReplaceAllString(s.Mermaid(), "_"), `flowchart LR
  subgraph Physics
    direction TB
    Physics0[_]
    Physics1[_]
    Physics0 -->|_| Physics1
  end
`)
}
