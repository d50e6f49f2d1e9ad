// Package plural picks the CLDR cardinal plural category of a number.
//
// The rules are go-i18n's. It shows them only through a message look-up, which allocates; so this package sorts numbers into
// the classes that no rule tells apart, and asks once for each class.
package plural

import (
	"slices"
	"strconv"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// A Category is a plural form.
type Category uint8

// The categories, in CLDR's order.
const (
	Zero Category = iota
	One
	Two
	Few
	Many
	Other
)

// Names returns the name of each category.
func Names() []string { return []string{"zero", "one", "two", "few", "many", "other"} }

func (c Category) String() string { return Names()[c] }

// Rules are one language's. Any goroutine can use them.
type Rules struct {
	// localizer is nil for a language that has no rules.
	localizer *i18n.Localizer
	pages     [exponentClasses][shapes]page
}

// A page holds the category of each class of one shape, and is filled when it is first needed.
type page struct {
	once       sync.Once
	categories []Category
}

// For returns a language's rules. In one that CLDR does not know, every number is [Other].
func For(tag language.Tag) *Rules {
	r, bundle := new(Rules), i18n.NewBundle(tag)
	forms := &i18n.Message{ID: "n", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	// For the root, go-i18n would guess English.
	if !tag.IsRoot() && bundle.AddMessages(tag, forms) == nil {
		r.localizer = i18n.NewLocalizer(bundle)
	}
	return r
}

// Select returns the category of a number as it is shown: its ASCII digits before and after the decimal mark, and the
// exponent of a compact number, such as 6 for "1.2 million". It allocates only for the first number of each shape.
func (r *Rules) Select(whole, fraction []byte, exponent int) Category {
	power, shape, class := classify(whole, fraction, exponent)
	p := &r.pages[power][shape]
	p.once.Do(func() {
		p.categories = make([]Category, shape.classes())
		for class := range p.categories {
			p.categories[class] = r.ask(example(power, shape, class))
		}
	})
	return p.categories[class]
}

func (r *Rules) ask(number string) Category {
	if r.localizer == nil {
		return Other
	}
	name := r.localizer.MustLocalize(&i18n.LocalizeConfig{MessageID: "n", PluralCount: number})
	return Category(slices.Index(Names(), name))
}

// Samples returns some numbers of each category, and none for one that the language lacks.
func (r *Rules) Samples() (samples [Other + 1][]string) {
	var numbers []string
	for n := range 120 {
		numbers = append(numbers, strconv.Itoa(n))
	}
	for _, number := range append(numbers, "1000000", "0.5", "1.5", "2.5") {
		c := r.ask(number)
		samples[c] = append(samples[c], number)
	}
	return samples
}
