package archetypes_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
)

type (
	Position struct{ X, Y float32 }
	Velocity struct{ X, Y float32 }
	Health   int
	Frozen   struct{}
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	w := archetypes.NewWorld()
	player := w.Spawn(Position{}, Velocity{X: 3}, Health(10))

	type Bullet struct {
		Position Position
		Velocity Velocity
	}
	bullets := archetypes.NewSpawner[Bullet](w)
	bullets.Spawn(Bullet{Velocity: Velocity{Y: 9}})

	type Movers struct {
		Position []Position
		Velocity []Velocity `weft:"read"`
		_        archetypes.Without[Frozen]
	}
	movers := archetypes.NewQuery[Movers](w)

	for c := range archetypes.SpawnBatch[Movers](w, 1000) {
		for i := range c.Velocity {
			c.Velocity[i].X = 1
		}
	}

	for c := range movers.Chunks() {
		positions, velocities := c.Position, c.Velocity
		for i, v := range velocities {
			p := &positions[i]
			p.X += v.X
			p.Y += v.Y
		}
	}

	fmt.Println(movers.Count(), w.Components(player))
	// Output: 1002 [10 {3 0} {3 0}]
}

func ExampleRows() {
	w := archetypes.NewWorld()
	player := w.Spawn(Health(10), Position{X: 1})

	type Creature struct {
		Entity   archetypes.Entity
		Health   *Health
		Position *Position `weft:"read,optional"`
	}
	creatures := archetypes.NewRows[Creature](w)
	for c := range creatures.All() {
		*c.Health--
	}

	if only, ok := creatures.Single(); ok {
		fmt.Println(only.Entity, *only.Health)
	}
	if c, ok := creatures.Get(player); ok {
		fmt.Println(*c.Position)
	}
	// Output:
	// 0v1 9
	// {1 0}
}

func ExampleAccessor() {
	w := archetypes.NewWorld()
	e := w.Spawn(Position{})
	health := archetypes.NewAccessor[Health](w)
	fmt.Println(health.Set(e, 5))
	check(health.Add(e, 5))
	fmt.Println(health.Get(e))
	check(w.Despawn(e))
	fmt.Println(errors.Is(health.Set(e, 1), archetypes.ErrInvalidEntity))
	// Output:
	// no such component
	// 5 true
	// true
}

func ExampleCommands() {
	type Creature struct {
		Entity   archetypes.Entity
		Health   *Health   `weft:"read"`
		Position *Position `weft:"read"`
	}
	w := archetypes.NewWorld()
	w.Spawn(Health(0), Position{X: 4})
	creatures := archetypes.NewRows[Creature](w)

	type Remains struct{ Position Position }
	commands := archetypes.NewCommands(w)
	for c := range creatures.All() {
		if *c.Health <= 0 {
			commands.Despawn(c.Entity)
			remains := archetypes.Spawn(commands, Remains{*c.Position})
			archetypes.Add(commands, remains, Frozen{})
		}
	}
	commands.Apply()

	for e := range w.Entities() {
		fmt.Println(e, w.Components(e))
	}
	// Output: 1v1 [{} {4 0}]
}

func ExampleRequire() {
	w := archetypes.NewWorld()
	archetypes.Define(w, archetypes.Definition[Health]{Default: 100})
	archetypes.Require[Velocity, Health](w)

	e := w.Spawn(Velocity{})
	fmt.Println(w.Components(e))
	fmt.Println(archetypes.NewAccessor[Health](w).Remove(e))
	// Output:
	// [100 {0 0}]
	// cannot remove archetypes_test.Health: archetypes_test.Velocity requires it
}

func ExampleAdded() {
	type Newcomers struct {
		Entity []archetypes.Entity
		_      archetypes.Added[Health]
	}
	w := archetypes.NewWorld()
	newcomers := archetypes.NewQuery[Newcomers](w)
	for range 2 {
		w.Spawn(Health(1))
		for c := range newcomers.Chunks() {
			fmt.Println(c.Entity)
		}
	}
	// Output:
	// [0v1]
	// [1v1]
}

func ExampleSender() {
	w := archetypes.NewWorld()

	type Hit struct{ Damage int }
	sender, receiver := archetypes.NewSender[Hit](w), archetypes.NewReceiver[Hit](w)
	sender.Send(Hit{Damage: 3})
	for _, hit := range receiver.Read() {
		fmt.Println(hit.Damage)
	}

	fmt.Println(receiver.Read())
	// Output:
	// 3
	// []
}

func ExampleOnAdd() {
	w := archetypes.NewWorld()

	scope := archetypes.NewScope(w, "game.freeze", archetypes.Simulating)
	commands := archetypes.NewCommands(scope)
	archetypes.OnAdd(scope, func(e archetypes.Entity, _ Frozen) {
		archetypes.Remove[Velocity](commands, e)
	})

	fmt.Println(w.Components(w.Spawn(Health(1), Velocity{}, Frozen{})))
	// Output: [{} 1]
}

func ExampleRelate() {
	w := archetypes.NewWorld()

	type CarriedBy struct{ Owner archetypes.Entity }
	archetypes.Relate[CarriedBy](w, archetypes.Owned)
	player := w.Spawn()
	sword := w.Spawn(CarriedBy{player})
	for item := range archetypes.NewSources[CarriedBy](w).Of(player) {
		fmt.Println(item == sword)
	}

	check(w.Despawn(player))
	fmt.Println(w.Alive(sword))
	// Output:
	// true
	// false
}

func ExampleAddAll() {
	w := archetypes.NewWorld()
	w.Spawn(Position{}, Velocity{})
	w.Spawn(Position{})
	moving := archetypes.NewQuery[struct{ _ archetypes.With[Velocity] }](w)
	check(archetypes.AddAll(moving, archetypes.Disabled{}))
	fmt.Println(moving.Count(), w.Len())
	// Output: 0 2
}
