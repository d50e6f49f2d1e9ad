package audio

import "strings"

// The buses that every game has. [Game] holds [Effects], [Ambience] and [Speech], and [Master] holds the rest.
// A pause stops all but [MusicBus] and [Interface].
const (
	Master    = "master"
	MusicBus  = "music"
	Interface = "interface"
	Game      = "game"
	Effects   = "effects"
	Ambience  = "ambience"
	Speech    = "speech"
)

// Mix is the resource that describes the buses. It is part of the game, unlike [Volumes].
type Mix struct {
	Buses   []Bus   `doc:"The game's own buses, and the built-in ones that it changes."`
	Ceiling float32 `weft:"min=-60,max=0" doc:"The level in decibels that the limiter holds the output under; zero means -1."`
}

// A Bus adds up its sounds and the buses under it, passes that through its low-pass, delay and reverb, and sets its level.
type Bus struct {
	Name     string  `doc:"Its name, in any letter case."`
	Parent   string  `doc:"The bus that it feeds; empty means master, or a built-in bus's usual parent."`
	Decibels float32 `weft:"max=24" doc:"The level: 0 changes nothing, -6 is half, and -80 is silent."`
	Muted    bool    `doc:"Silences it, while its sounds go on."`
	OnPause  OnPause `doc:"What its sounds do while the game is paused."`
	LowPass  float32 `weft:"min=0,max=24000" doc:"The frequency in hertz above which it is muffled; zero means none."`
	Delay    Delay   `doc:"Echoes."`
	Reverb   Reverb  `doc:"A room."`
	Duck     Duck    `doc:"Makes it quieter while another bus sounds."`
}

// OnPause says what a bus does while the game is paused.
type OnPause uint8

// The choices.
const (
	// AsUsual plays on for the music and the interface, and otherwise does as the parent does. Master stops.
	AsUsual OnPause = iota
	// Stops holds every sound where it is.
	Stops
	// PlaysOn takes no notice.
	PlaysOn
)

// Names makes it an enum in files.
func (OnPause) Names() []string { return []string{"asUsual", "stops", "playsOn"} }

// A Delay adds echoes.
type Delay struct {
	Wet      float32 `weft:"min=0,max=1" doc:"The amplitude of the first echo; zero means no delay."`
	Seconds  float32 `weft:"min=0,max=2" doc:"The time between echoes; zero means 0.25."`
	Feedback float32 `weft:"min=0,max=0.95" doc:"The amplitude of each further echo, against the one before."`
}

// A Reverb adds the sound of a room.
type Reverb struct {
	Wet     float32 `weft:"min=0,max=1" doc:"How much is added; zero means no reverb."`
	Seconds float32 `weft:"min=0,max=30" doc:"The time that it takes to die away by 60 decibels; zero means 1.5."`
	Damping float32 `weft:"min=0,max=1" doc:"How much sooner the high frequencies die."`
}

// Duck lowers a bus while another one is louder than -50 decibels.
type Duck struct {
	By       string  `doc:"The other bus; empty means no ducking."`
	Decibels float32 `weft:"max=0" doc:"The level that this one goes down to; zero means -12."`
	Attack   float32 `weft:"min=0,max=60" doc:"The seconds that it takes to go down; zero means 0.05."`
	Release  float32 `weft:"min=0,max=60" doc:"The seconds that it takes to come back; zero means 0.5."`
}

// Bus returns the bus with a name, to be changed, and adds it to Buses if it is not there. The pointer is valid until one is added.
func (m *Mix) Bus(name string) *Bus {
	if b := m.find(name); b != nil {
		return b
	}
	m.Buses = append(m.Buses, Bus{Name: name})
	return &m.Buses[len(m.Buses)-1]
}

func (m *Mix) find(name string) *Bus {
	for i := range m.Buses {
		if strings.EqualFold(m.Buses[i].Name, name) {
			return &m.Buses[i]
		}
	}
	return nil
}

func builtIn() [7]Bus {
	return [...]Bus{
		{Name: Master, OnPause: Stops},
		{Name: Effects, Parent: Game},
		{Name: MusicBus, Parent: Master, OnPause: PlaysOn},
		{Name: Interface, Parent: Master, OnPause: PlaysOn},
		{Name: Game, Parent: Master},
		{Name: Ambience, Parent: Game},
		{Name: Speech, Parent: Game},
	}
}

// settled returns a bus with its defaults filled in, and whether there is one of that name. Only master has no parent.
func (m *Mix) settled(name string) (b Bus, known bool) {
	usual := Bus{Parent: Master}
	for _, candidate := range builtIn() {
		if strings.EqualFold(candidate.Name, name) {
			usual, known = candidate, true
		}
	}
	given := m.find(name)
	if given == nil {
		return usual, known
	}
	if b = *given; b.Parent == "" || usual.Parent == "" {
		b.Parent = usual.Parent
	}
	if b.OnPause == AsUsual {
		b.OnPause = usual.OnPause
	}
	return b, true
}

const maxBuses = 64

// playsOn reports whether a bus takes no notice of a pause.
func (m *Mix) playsOn(name string) bool {
	b, known := m.settled(name)
	if !known {
		b, _ = m.settled(Effects)
	}
	for depth := 0; b.OnPause == AsUsual && depth < maxBuses; depth++ {
		b, _ = m.settled(b.Parent)
	}
	return b.OnPause == PlaysOn
}

// Volumes is the resource for the player's sliders, as in the path "audio.Volumes.music". Each is from 0 to 1, and is squared,
// so that a slider feels even. Tick systems write it, but it is in no hash, snapshot, save or scene: so the game must not act on it.
type Volumes struct {
	Master    float32            `weft:"min=0,max=1" doc:"Everything."`
	Music     float32            `weft:"min=0,max=1" doc:"The bus music."`
	Effects   float32            `weft:"min=0,max=1" doc:"The bus effects."`
	Ambience  float32            `weft:"min=0,max=1" doc:"The bus ambience."`
	Speech    float32            `weft:"min=0,max=1" doc:"The bus speech."`
	Interface float32            `weft:"min=0,max=1" doc:"The bus interface."`
	Others    map[string]float32 `doc:"Other buses, by their names in lower case; one that is left out is at 1."`
	Muted     bool               `doc:"Silences everything."`
}

func fullVolumes() Volumes {
	return Volumes{Master: 1, Music: 1, Effects: 1, Ambience: 1, Speech: 1, Interface: 1}
}

// gain takes a name in lower case.
func (v *Volumes) gain(bus string) float32 {
	slider, given := v.Others[bus]
	switch bus {
	case Master:
		if slider = v.Master; v.Muted {
			return 0
		}
	case MusicBus:
		slider = v.Music
	case Effects:
		slider = v.Effects
	case Ambience:
		slider = v.Ambience
	case Speech:
		slider = v.Speech
	case Interface:
		slider = v.Interface
	default:
		if !given {
			return 1
		}
	}
	slider = min(positive(slider), 1)
	return slider * slider
}
