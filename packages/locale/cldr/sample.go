package cldr

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/packages/locale/internal/plural"
)

// A sample is a number as it is written, such as 1.50 or 1.2c6, and the category that the file gives it.
type sample struct {
	whole, fraction []byte
	exponent        int
	category        plural.Category
}

func (s sample) String() string {
	text := strings.TrimSuffix(fmt.Sprintf("%s.%s", s.whole, s.fraction), ".")
	if s.exponent > 0 {
		text += "c" + strconv.Itoa(s.exponent)
	}
	return text
}

// appendSamples reads the lists after a rule's condition. A range, such as 0.0~1.5, steps by its last digit.
func appendSamples(samples []sample, category plural.Category, rule string) ([]sample, error) {
	_, lists, _ := strings.Cut(rule, "@")
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", "@", " ", "…", " ", "...", " ").Replace(lists)) {
		if word == "integer" || word == "decimal" {
			continue
		}
		from, to, _ := strings.Cut(word, "~")
		first, firstOK := parseSample(from)
		last, lastOK := parseSample(cmp.Or(to, from))
		if !firstOK || !lastOK || first.places != last.places || first.exponent != last.exponent || first.digits > last.digits {
			return nil, fmt.Errorf("%.40q is neither a number nor a range", word)
		} else if last.digits-first.digits >= uint64(maxSamples-len(samples)) {
			return nil, fmt.Errorf("these rules have more than %d samples", maxSamples)
		}
		for n := first.digits; n <= last.digits; n++ {
			digits := fmt.Appendf(nil, "%0*d", first.places+1, n)
			point := len(digits) - first.places
			samples = append(samples, sample{digits[:point], digits[point:], first.exponent, category})
		}
	}
	return samples, nil
}

type decimal struct {
	digits           uint64
	places, exponent int
}

func parseSample(text string) (d decimal, ok bool) {
	const longest = 40
	number, power, _ := strings.Cut(strings.ReplaceAll(text, "e", "c"), "c")
	whole, fraction, _ := strings.Cut(number, ".")
	digits, digitsErr := strconv.ParseUint(whole+fraction, 10, 63)
	exponent, exponentErr := strconv.ParseUint(cmp.Or(power, "0"), 10, 8)
	return decimal{digits, len(fraction), int(exponent)}, digitsErr == nil && exponentErr == nil && len(text) <= longest
}
