// Paint writes the village's sprite sheet to assets/sheet.png. Run it with "go generate" in the village's folder.
package main

import (
	"bytes"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/weft-engine/weft/cmd/examples/village/sheet"
)

func main() {
	img := image.NewNRGBA(image.Rect(0, 0, sheet.Width, sheet.Height))
	for strip, paint := range map[sheet.Strip]func(canvas, int){
		sheet.Houses: house, sheet.Trees: tree, sheet.Bushes: bush, sheet.Flowers: flower, sheet.Dirt: dirt,
		sheet.Meadow: meadow, sheet.Body: body, sheet.Head: head, sheet.Staff: staff,
	} {
		for i := range int(strip.Count) {
			paint(canvas{img, strip.At(i)}, i)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("assets/sheet.png", file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
