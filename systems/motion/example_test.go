package motion_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New(nil, motion.Package{})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	w := app.World()

	rock := w.Spawn(motion.Velocity{X: 120}, motion.Spin{Speed: 2})
	if err := app.Step(30); err != nil {
		log.Panic(err)
	}
	pose, _ := transform.NewGlobal(w).Of(rock)
	fmt.Printf("%.0f %.1f\n", pose.Position, pose.Angle)
	// Output: {60 0} 1.0
}
