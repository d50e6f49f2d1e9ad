package carry

import "reflect"

// A window has those fields of the resource window.Window that outlast a restart. They are reached by name,
// since importing that package would bring cgo into a game that has no window.
type window struct {
	Width, Height int
	Fullscreen    bool
}

func (c *carrier) readWindow() (w window) {
	c.eachField(&w, func(own, game reflect.Value) { own.Set(game) })
	return w
}

func (c *carrier) writeWindow(w window) {
	c.eachField(&w, func(own, game reflect.Value) { game.Set(own) })
}

func (c *carrier) eachField(w *window, visit func(own, game reflect.Value)) {
	for _, t := range c.registry.Types {
		if t.Name != "window.Window" || t.Resource().Kind() != reflect.Struct {
			continue
		}
		for field, own := range reflect.ValueOf(w).Elem().Fields() {
			if game := t.Resource().FieldByName(field.Name); game.CanSet() && game.Type() == field.Type {
				visit(own, game)
			}
		}
	}
}
