package ui

import "github.com/weft-engine/weft/packages/ui/internal/path"

// A kind is what a widget is. Of several components on one entity, that of the last kind counts.
type kind uint8

const (
	groupKind kind = iota
	imageKind
	labelKind
	documentKind
	progressKind
	listKind
	dialogKind
	buttonKind
	toggleKind
	sliderKind
	dropDownKind
	textFieldKind
)

// String returns the name of the kind's style.
func (k kind) String() string {
	return [...]string{"group", "image", "label", "document", "progress", "list", "dialog", "button", "toggle", "slider", "dropDown", "textField"}[k]
}

// control reports whether the player can use such a widget.
func (k kind) control() bool { return k >= buttonKind }

// leaf reports whether such a widget keeps its own height in a row.
func (k kind) leaf() bool {
	return k.control() || k == labelKind || k == imageKind || k == progressKind
}

// own returns the field that holds such a widget's value while none is bound.
func (k kind) own() string {
	return [...]string{
		progressKind: "ui.Progress.value", toggleKind: "ui.Toggle.on", sliderKind: "ui.Slider.value",
		dropDownKind: "ui.DropDown.selected", textFieldKind: "ui.TextField.text",
	}[k]
}

// need says what such a widget's value can be bound to.
func (k kind) need() need {
	switch k {
	case imageKind:
		return need{kinds: path.Handle}
	case labelKind:
		return needShown
	case progressKind:
		return needNumber
	case listKind:
		return needList
	case buttonKind, dropDownKind:
		return need{path.Scalar, true}
	case toggleKind:
		return need{path.Bool | path.Int, true}
	case sliderKind:
		return need{path.Number | path.Enum, true}
	case textFieldKind:
		return need{path.Number | path.Text, true}
	}
	return needCondition
}
