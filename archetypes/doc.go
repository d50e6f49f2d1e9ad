// Package archetypes stores entities in tables, one for each set of components, with one column for each component.
//
// Any Go type can be a component. A [Query] hands out columns as plain slices, a chunk at a time; [Rows] hands out
// one entity at a time; an [Accessor] reaches one component by handle. Structural changes made while iterating
// go through [Commands].
//
// The package stands alone: it needs neither the rest of the engine nor anything outside the standard library.
// A [World] and what is made from it belong to one goroutine, except as [Scope] and [Parallel] describe.
//
// Mistakes in a program, such as a malformed view, panic. Everything else is an error.
//
// # For games
//
//   - Entities: [Entity], [World], [Spawner], [SpawnBatch], [Disabled] and [Presentation].
//   - Loops: [Query], [Rows] and [Parallel], with the filters [With], [Without], [Changed], [Added] and [Removed].
//   - One entity's data: [Reader] and [Accessor]; [Sources] for relations.
//   - Changes of structure: [Commands], with [Spawn], [Add], [Set] and [Remove]; [AddAll], [RemoveAll] and [DespawnAll].
//   - Events: [Sender], [Receiver] and [Send]. Problems: [Errors].
//   - Outside a system, as in a test: [Resource], and the New function of each parameter, such as [NewQuery].
//
// # For authors of packages
//
//   - A system parameter of your own: [Binder], [Scope], [Source], [Role], [Keep] and [ReadResource].
//   - Caches of columns: [Changes], [Span], [Version] and [ChunkRows]. Other parallel work: [Workers] and [Job].
//   - Stored worlds: [Snapshot], [Upgrader], [Summarize], [History], [Outside] and [References].
//
// # For interpreters and tools
//
// These reach types that are known only at run time: [Column], [Match], [Channel], [Blueprint], [Task], [Mark], [Moment]
// and [Table].
//
// # For a program without the engine
//
// In a game, packages core and phases call these, and a game goes through those: [NewWorld], [Define], [DefineEvent], [Require],
// [Relate], [SetResource], [OnAdd], [OnRemove], [Runner], [WorldControl] and [ScopeControl].
package archetypes
