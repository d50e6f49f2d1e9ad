package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/systems/input"
)

// Options are kept in settings.json.
type Options struct {
	Language string `doc:"The tag of the language that was last chosen; empty for the system's."`
}

func restoreLanguage(options Options, language *locale.Switch) {
	if options.Language != "" {
		language.To(options.Language)
	}
}

func switchLanguage(in input.Live, words *locale.Strings, options *Options, language *locale.Switch) {
	if in.Pressed(input.KeyL) {
		options.Language = "pl"
		if words.Language() == "pl" {
			options.Language = "en"
		}
		language.To(options.Language)
	}
}

func quickSave(in input.State, ask *saves.Requests) {
	if in.Pressed(input.KeyF5) {
		ask.Save("quick", saves.Details{})
	}
	if in.Pressed(input.KeyF8) {
		ask.Load("quick")
	}
}

// News is the latest word on a save or a load. It is presentation, so a loaded game hashes as the saved one did.
type News struct {
	Key   string `doc:"The message; empty for none."`
	Until uint64 `doc:"The tick at which it goes."`
}

func tellNews(t core.Time, results *archetypes.Receiver[saves.Result], news *News) {
	for _, result := range results.Read() {
		*news = News{"news.saved", t.Tick + 90}
		if result.Error != "" {
			news.Key = "news.failed"
		} else if result.Action == saves.Loading {
			news.Key = "news.loaded"
		}
	}
	if t.Tick >= news.Until {
		news.Key = ""
	}
}
