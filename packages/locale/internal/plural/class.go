package plural

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// A shape is what a number has after its decimal mark.
type shape int

const (
	noFraction shape = iota
	zeroFraction
	someFraction
	shapes
)

const (
	// The rules compare a whole part with numbers below 100, and look at its last two digits; if it ends in 000, at its last six.
	wholeClasses = 100 + 100 + 1000
	// A fraction below 100 counts by its value and its 1, 2 or more digits; any other by its 0, 1 or more last zeros and the two
	// digits before them. Beside a fraction, a whole part is only 0, 1 or more.
	fractionClasses = 3*100 + 3*100
	// An exponent is 0, below 6, or more.
	exponentClasses = 3
)

func (s shape) classes() int {
	if s == someFraction {
		return 3 * fractionClasses
	}
	return wholeClasses
}

// extend adds digits to a number, of which it keeps the last six digits and whether there are more.
func extend(n int, digits ...byte) int {
	const million = 1_000_000
	for _, digit := range digits {
		if n = n*10 + int(digit-'0'); n >= million {
			n = million + n%million
		}
	}
	return n
}

func classify(whole, fraction []byte, exponent int) (power int, s shape, class int) {
	moved := min(exponent, len(fraction))
	i := extend(extend(0, whole...), fraction[:moved]...)
	for range min(exponent-moved, 7) {
		i = extend(i, '0')
	}
	if fraction = fraction[moved:]; exponent >= 6 {
		power = 2
	} else if exponent > 0 {
		power = 1
	}
	trimmed := bytes.TrimRight(fraction, "0")
	if len(trimmed) > 0 {
		if class = extend(0, fraction...); class < 100 {
			class += 100 * (min(len(fraction), 3) - 1)
		} else {
			class = 300 + 100*min(len(fraction)-len(trimmed), 2) + extend(0, trimmed...)%100
		}
		return power, someFraction, min(i, 2)*fractionClasses + class
	}
	if len(fraction) > 0 {
		s = zeroFraction
	}
	switch {
	case i < 100:
		return power, s, i
	case i%1000 != 0:
		return power, s, 100 + i%100
	}
	return power, s, 200 + i/1000%1000
}

// example returns a number of a class, as go-i18n reads it.
func example(power int, s shape, class int) string {
	i, fraction := class, ""
	if s == someFraction {
		if i, class = class/fractionClasses, class%fractionClasses; class < 300 {
			fraction = fmt.Sprintf("%0*d", class/100+1, class%100)
		} else {
			fraction = strconv.Itoa(100+class%100) + strings.Repeat("0", class/100-3)
		}
	} else if class >= 200 {
		i = (1000 + class - 200) * 1000
	}
	if s == zeroFraction {
		fraction = "0"
	}
	exponent := 3 * power
	digits := fmt.Sprintf("%0*d", exponent+1, i)
	point := len(digits) - exponent
	return strings.TrimSuffix(digits[:point]+"."+digits[point:]+fraction, ".") + "e" + strconv.Itoa(exponent)
}
