package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"

	"github.com/weft-engine/weft/core/geom"
)

// maxPainted is the most cells of one call, since each is written into the scene.
const maxPainted = 1 << 16

type paintArgs struct {
	Map     string      `doc:"The id of an entity with a tilemap.Map."`
	Layer   string      `doc:"Its layer's name; left out, the first."`
	Points  []geom.Vec2 `doc:"The brush's path, in the world."`
	Block   bool        `doc:"Paints the block of cells between the first point and the last."`
	Tile    uint32      `doc:"The tile, with any flips."`
	Terrain string      `doc:"In place of a tile, a terrain for the package autotile."`
	Value   *int32      `doc:"In place of a tile, the cells' value."`
	Erase   bool        `doc:"Takes away the cells' tiles, that terrain, or their values."`
	mergeArgs
}

// paint knows tile maps only by their commands, so that a game with an editor need not link them.
func (s *Session) paint(args paintArgs) error {
	t, err := s.find(args.Map)
	if err != nil {
		return err
	} else if s.mode == editing && t.key == 0 {
		return errors.New("that map is made by code, so the scene cannot hold what is painted on it")
	}
	run := func(name string, given map[string]any) (json.RawMessage, error) {
		given["map"], given["layer"] = args.Map, args.Layer
		text, _ := json.Marshal(given) // It has all come from JSON.
		command, value, _, err := s.prepare(name, text)
		if err != nil {
			return nil, err
		}
		result, err := s.director.Run(command, value)
		if err != nil || command.Result == nil {
			return nil, err
		}
		return s.encode(command.Result, reflect.ValueOf(result), true)
	}
	path := make([]point, len(args.Points))
	for i, p := range args.Points {
		path[i] = pointOf(p)
	}
	var blocks []struct{ X, Y, Width, Height int }
	text, err := run("tilemap.cover", map[string]any{"points": path, "block": args.Block})
	if err == nil {
		err = json.Unmarshal(text, &blocks)
	}
	if err != nil || len(blocks) == 0 {
		return err
	} else if int64(len(blocks))*int64(blocks[0].Width)*int64(blocks[0].Height) > maxPainted {
		return fmt.Errorf("one stroke can paint %d cells", maxPainted)
	}

	label, command, ink := args.ink()
	if args.Value != nil {
		// That command takes one cell.
		for b := blocks[0]; len(blocks) < b.Width*b.Height; {
			next := b
			next.X, next.Y = b.X+len(blocks)%b.Width, b.Y+len(blocks)/b.Width
			blocks = append(blocks, next)
		}
	}
	merge := args.Merge
	if merge == "" {
		// With any merge, only the map is looked at for changes.
		merge = fmt.Sprint("paint ", s.revision)
	}
	return s.author(label, merge, []target{t}, func() error {
		for _, b := range blocks {
			given := maps.Clone(ink)
			if given["x"], given["y"] = b.X, b.Y; args.Value == nil {
				given["width"], given["height"] = b.Width, b.Height
			}
			if _, err := run(command, given); err != nil {
				return err
			}
		}
		return nil
	})
}

// ink returns the step's name, the command that paints, and its arguments that say with what.
func (a paintArgs) ink() (label, command string, with map[string]any) {
	switch {
	case a.Value != nil && a.Erase:
		return "Erase values", "tilemap.setValue", map[string]any{"value": 0}
	case a.Value != nil:
		return "Paint values", "tilemap.setValue", map[string]any{"value": *a.Value}
	case a.Terrain != "" && a.Erase:
		return "Erase terrain", "autotile.erase", map[string]any{"terrain": a.Terrain}
	case a.Terrain != "":
		return "Paint terrain", "autotile.paint", map[string]any{"terrain": a.Terrain}
	case a.Erase:
		return "Erase tiles", "tilemap.fill", map[string]any{"tile": 0}
	}
	return "Paint tiles", "tilemap.fill", map[string]any{"tile": a.Tile}
}
