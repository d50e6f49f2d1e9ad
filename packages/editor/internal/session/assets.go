package session

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weft-engine/weft/core/assets"
)

// maxListed is the most assets in one answer.
const maxListed = 1000

func assetMethods() []method {
	return []method{
		query("assets", "Returns some of the assets, by path.", func(s *Session, args assetsArgs) (later, error) {
			return func() (any, error) { return s.shelf.list(s.library, args) }, nil
		}),
		query("thumbnail", "Returns a small PNG of an image, or while editing, of a prefab, a model, a tile map or the like.", (*Session).thumbnail),
	}
}

// A shelf remembers what kind each file is, since finding that can mean reading it. Any goroutine can use it.
type shelf struct {
	mutex sync.Mutex
	kinds map[string]string
	// decoding is held while an image is made into a thumbnail.
	decoding sync.Mutex
}

func (sh *shelf) kindOf(library *assets.Library, f assets.File) string {
	sh.mutex.Lock()
	kind, known := sh.kinds[f.Path]
	sh.mutex.Unlock()
	if known {
		return kind
	}
	kind = library.Kind(f)
	sh.mutex.Lock()
	defer sh.mutex.Unlock()
	if sh.kinds == nil {
		sh.kinds = map[string]string{}
	}
	sh.kinds[f.Path] = kind
	return kind
}

type assetsArgs struct {
	Search  string  `doc:"Words that must all be in the path, in any letter case."`
	Kind    string  `doc:"A loader's name, which is also the format of a field that holds such an asset."`
	Folder  *string `doc:"Lists only this folder, with the folders in it first; with a search or a kind, all that is under it."`
	From    int     `doc:"How many to pass over."`
	Count   *int    `doc:"How many to give; left out, 100."`
	Refresh bool    `doc:"Reads the folders again first."`
}

type asset struct {
	Path string `json:"path"`
	// Kind is empty for a file that no loader takes.
	Kind   string `json:"kind"`
	Folder bool   `json:"folder,omitempty"`
	// Added is set for one that the game made, which has no file.
	Added bool `json:"added,omitempty"`
}

type assetList struct {
	Total  int     `json:"total"`
	Assets []asset `json:"assets"`
	// Kinds has those of all the assets, and Problem says why some may be missing.
	Kinds   []string `json:"kinds"`
	Problem string   `json:"problem,omitempty"`
}

func (sh *shelf) list(library *assets.Library, args assetsArgs) (assetList, error) {
	count, list := 100, assetList{Kinds: []string{}}
	if assign(&count, args.Count); args.From < 0 || count < 0 || count > maxListed {
		return list, fmt.Errorf("from cannot be negative, and count must be from 0 to %d", maxListed)
	}
	if args.Refresh {
		library.Rescan()
		sh.mutex.Lock()
		clear(sh.kinds)
		sh.mutex.Unlock()
	}
	files, err := library.Files()
	if err != nil {
		list.Problem = err.Error()
	}
	all := make([]asset, len(files))
	for i, f := range files {
		all[i] = asset{Path: f.Path, Kind: sh.kindOf(library, f)}
	}
	for _, added := range library.Added() {
		all = append(all, asset{Path: added.Name, Kind: added.Kind, Added: true})
	}

	words, prefix := strings.Fields(strings.ToLower(args.Search)), ""
	if args.Folder != nil && strings.Trim(*args.Folder, "/") != "" {
		prefix = strings.Trim(*args.Folder, "/") + "/"
	}
	browsing, seen := args.Folder != nil && len(words) == 0 && args.Kind == "", map[string]bool{}
	var folders, found []asset
	for _, a := range all {
		if a.Kind != "" && !slices.Contains(list.Kinds, a.Kind) {
			list.Kinds = append(list.Kinds, a.Kind)
		}
		rest, under := strings.CutPrefix(a.Path, prefix)
		folder, _, nested := strings.Cut(rest, "/")
		switch lower := strings.ToLower(a.Path); {
		case !under || args.Kind != "" && a.Kind != args.Kind:
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lower, word) }):
		case !browsing || !nested:
			found = append(found, a)
		case !seen[folder]:
			seen[folder], folders = true, append(folders, asset{Path: prefix + folder, Folder: true})
		}
	}
	slices.Sort(list.Kinds)
	found = append(folders, found...)
	list.Total, found = len(found), found[min(args.From, len(found)):]
	list.Assets = append([]asset{}, found[:min(count, len(found))]...)
	return list, nil
}
