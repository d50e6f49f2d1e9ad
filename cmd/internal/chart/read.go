package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A target is a row of a table that has the columns Bar and Goal. Its result is the cell in bold.
type target struct {
	section, work     string
	result, bar, goal figure
}

// A figure is the first number in a cell, and how it is written there.
type figure struct {
	value float64
	text  string
}

// progress is 0 at the bar and 1 at the goal, on a logarithmic scale.
func (t target) progress() float64 {
	return math.Log(t.result.value/t.bar.value) / math.Log(t.goal.value/t.bar.value)
}

func figureIn(cell string) figure {
	text := regexp.MustCompile(`[0-9][0-9,.]*×?`).FindString(cell)
	value, _ := strconv.ParseFloat(strings.NewReplacer(",", "", "×", "").Replace(text), 64)
	return figure{value, text}
}

// read skips the rows that have no goal. An error starts with the line.
func read(page string) (targets []target, err error) {
	var section string
	var header []string
	for i, line := range strings.Split(page, "\n") {
		line = strings.TrimSpace(line)
		if title, ok := strings.CutPrefix(line, "## "); ok {
			section = title
		}
		if !strings.HasPrefix(line, "|") {
			header = nil
			continue
		}
		cells := strings.Split(strings.ReplaceAll(line[1:], "`", ""), "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if header == nil {
			header = cells
		}
		bar, goal := slices.Index(header, "Bar"), slices.Index(header, "Goal")
		if bar < 0 || goal < 0 || max(bar, goal) >= len(cells) || figureIn(cells[goal]).text == "" {
			continue
		}
		t := target{section: section, work: cells[0], bar: figureIn(cells[bar]), goal: figureIn(cells[goal])}
		if bold := slices.IndexFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, "**") }); bold >= 0 {
			t.result = figureIn(cells[bold])
		}
		if min(t.result.value, t.bar.value, t.goal.value) <= 0 || t.bar.value == t.goal.value {
			return nil, fmt.Errorf("%d: a row with a goal needs a result in bold and a different bar, all above zero", i+1)
		}
		targets = append(targets, t)
	}
	return targets, nil
}
