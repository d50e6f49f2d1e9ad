package core

import (
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
)

type sceneArgs struct {
	Scene assets.Handle[scene.Scene] `doc:"The scene's path."`
}

type prefabArgs struct {
	Prefab assets.Handle[scene.Prefab] `doc:"The prefab's path."`
}

type assetArgs struct {
	Path string `doc:"The file's path, from the asset folder."`
}

type loadingState struct {
	Done   int `doc:"The assets that are finished."`
	Failed int `doc:"Those of them that have failed."`
	Total  int `doc:"The assets that have been asked for since loading last came to rest."`
}

func (c *content) registerCommands(r *Registrar) {
	r.Command("replaceScene", "Despawns the top scene and loads another in its place.", func(a sceneArgs, s *scene.Stack) { s.Replace(a.Scene) })
	r.Command("pushScene", "Suspends the top scene and loads another over it.", func(a sceneArgs, s *scene.Stack) { s.Push(a.Scene) })
	r.Command("overlayScene", "Loads a scene over the top one, which stays in view.", func(a sceneArgs, s *scene.Stack) { s.Overlay(a.Scene) })
	r.Command("addScene", "Loads a scene into the top one.", func(a sceneArgs, s *scene.Stack) { s.Add(a.Scene) })
	r.Command("popScene", "Despawns the top scene and resumes the one under it.", func(_ struct{}, s *scene.Stack) { s.Pop() })
	r.Command("restartScene", "Despawns the top scene and loads it again.", func(_ struct{}, s *scene.Stack) { s.Restart() })
	r.Command("spawnPrefab", "Spawns a copy of a prefab.", func(a prefabArgs, p *scene.Prefabs) { p.Spawn(a.Prefab) })
	r.Command("loadAsset", "Starts to load a file, as the kind of asset that its name says.", func(a assetArgs) error { return c.assets.Request(a.Path) })
	r.Command("loading", "Tells how far loading has come.", func(_ struct{}, p *assets.Progress) (s loadingState) {
		s.Done, s.Failed, s.Total = p.Count()
		return s
	})
}
