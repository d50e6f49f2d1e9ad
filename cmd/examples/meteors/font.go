package main

import (
	"image"
	"image/color"
	"strconv"
)

// font has seven rows for each letter. A row is five pixels, as one digit in base 32.
var font = map[rune]string{
	'A': "ehhvhhh", 'C': "ehggghe", 'D': "uhhhhhu", 'E': "vgguggv", 'F': "vgguggg", 'G': "ehgnhhe", 'H': "hhhvhhh",
	'I': "e44444e", 'L': "ggggggv", 'M': "hrllhhh", 'N': "hppljjh", 'O': "ehhhhhe", 'P': "uhhuggg", 'R': "uhhukih",
	'S': "fgge11u", 'T': "v444444", 'U': "hhhhhhe", 'V': "hhhhaa4", 'W': "hhhllrh", 'Y': "hha4444",
	'0': "ehjlphe", '1': "4c4444e", '2': "eh1248v", '3': "u11e11u", '4': "26aiv22", '5': "vgu11he", '6': "egguhhe",
	'7': "v124888", '8': "ehhehhe", '9': "ehhf11e", '<': "26eue62", '>': "8cefec8", '*': "vvvvve4",
}

// letter draws a line of text in white, with a shadow.
func letter(text string) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 6*len(text), 8))
	for i, r := range text {
		for y, digit := range font[r] {
			row, _ := strconv.ParseUint(string(digit), 32, 8)
			for x := range 5 {
				if row&(16>>x) != 0 {
					img.SetNRGBA(6*i+x, y, color.NRGBA{255, 255, 255, 255})
					img.SetNRGBA(6*i+x+1, y+1, color.NRGBA{70, 35, 110, 255})
				}
			}
		}
	}
	return img
}
