package main

import (
	"embed"
	"log"
	"strings"
)

//go:embed plans
var plans embed.FS

// A plan is a level as rows of letters; plans/key.txt says what they stand for.
type plan []string

// readPlan lays the blocks of a file side by side, on one floor. A block's first row is repeated up to the top.
func readPlan(name string) plan {
	data, err := plans.ReadFile("plans/" + name + ".txt")
	check(err)
	var blocks [][]string
	height := 0
	for block := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		rows := strings.Fields(block)
		blocks, height = append(blocks, rows), max(height, len(rows))
	}
	p := make(plan, height)
	for _, rows := range blocks {
		for y := range p {
			row := rows[max(0, y-height+len(rows))]
			if len(row) != len(rows[0]) {
				log.Fatalf("%s: the row %s is %d long, in a block of %d", name, row, len(row), len(rows[0]))
			}
			p[y] += row
		}
	}
	return p
}

// at takes the plan's edges to go on for ever.
func (p plan) at(x, y int) byte { return p[max(0, min(y, len(p)-1))][max(0, min(x, len(p[0])-1))] }

func (p plan) patch(x, y int) (around patch) {
	for i := range 9 {
		kind := p.at(x+i%3-1, y+i/3-1)
		if !strings.ContainsRune(`#/\`, rune(kind)) {
			kind = '.'
		}
		around[i/3][i%3] = kind
	}
	return around
}

// reach counts the cells to the last mark of a track, which can pass embers.
func (p plan) reach(x, y, dx, dy int, mark byte) (cells int) {
	for n := 1; n < len(p[0]) && y+n*dy >= 0; n++ {
		if letter := p.at(x+n*dx, y+n*dy); letter == mark {
			cells = n
		} else if letter != '*' {
			break
		}
	}
	return cells
}
