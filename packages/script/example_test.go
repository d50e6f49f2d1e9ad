package script_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/script"
)

// Scripts in the folder mods get two namespaces, and the game's own all but one.
func ExampleGrant() {
	app, err := core.New(nil,
		script.Package{Grants: []script.Grant{
			{Files: "mods/", Allow: []string{"transform", "sprite"}},
			{Allow: []string{"*", "saves", "-rewind"}},
		}},
	)
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	fmt.Println(app.Registry().Packages[1].Name)
	// Output: script
}
