package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type enum interface {
	~uint8
	Names() []string
}

// A choice is a flag that takes one of an enum's names.
type choice[T enum] struct{ value *T }

func choose[T enum](flags *flag.FlagSet, value *T, name, usage string) {
	flags.Var(choice[T]{value}, name, usage+": "+strings.Join((*value).Names(), ", "))
}

func (c choice[T]) String() string {
	if c.value == nil {
		return ""
	}
	return (*c.value).Names()[*c.value]
}

func (c choice[T]) Set(name string) error {
	names := (*c.value).Names()
	i := slices.Index(names, name)
	if i < 0 {
		return errors.New("it must be one of " + strings.Join(names, ", "))
	}
	*c.value = T(i)
	return nil
}

// A number is a flag with bounds.
type number struct {
	value, least, most float64
	whole              bool
}

func (n *number) String() string { return strconv.FormatFloat(n.value, 'f', -1, 64) }

func (n *number) Set(text string) (err error) {
	if n.value, err = strconv.ParseFloat(text, 64); err != nil || !(n.value >= n.least && n.value <= n.most) {
		return fmt.Errorf("it must be a number from %v to %v", n.least, n.most)
	}
	if n.whole && n.value != math.Floor(n.value) {
		return errors.New("it must be a whole number")
	}
	return nil
}
