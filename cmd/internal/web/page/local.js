// This is no module, since a page that is opened as a file cannot load any.
if (location.protocol === "file:") {
	document.getElementById("loading")?.remove();
	document.getElementById("status")?.replaceChildren('Browsers run a game only from a web server. To try it here, run "weft serve" in this folder.');
}
