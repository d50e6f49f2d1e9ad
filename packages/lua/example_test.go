package lua_test

import (
	"fmt"
	"os"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/script"
)

// A script is usually a file, which lua.Named or a scene names. This one is made from text.
func Example() {
	app, err := core.New(nil, script.Package{Log: os.Stdout}, lua.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	source, err := lua.Compile("greeter.lua", `
		properties = { name = "nobody" }
		function start(entity)
			flow.start(function()
				flow.wait(0.5)
				log(("Hello, %s, in tick %d"):format(properties.name, world.tick()))
			end)
		end`)
	if err != nil {
		panic(err)
	}
	app.World().Spawn(lua.Script{
		Source:     assets.NewOf[lua.Source](app.World()).Add("greeter.lua", source),
		Properties: script.Values(map[string]any{"name": "Ada"}),
	})
	fmt.Println(app.Step(60))
	// Output:
	// greeter.lua: entity 0v1: Hello, Ada, in tick 31
	// <nil>
}
