// node peers.js readability|goldwasher FILE...: runs a JavaScript peer over pages.
const fs = require("fs");

const peers = {
	readability(html) {
		const { JSDOM, VirtualConsole } = require("jsdom");
		const { Readability } = require("@mozilla/readability");
		const { window } = new JSDOM(html, { virtualConsole: new VirtualConsole() });
		return new Readability(window.document).parse();
	},
	goldwasher(html) {
		return require("goldwasher")(html, { selector: "p" });
	},
};

const [name, ...files] = process.argv.slice(2);
for (const file of files)
	console.log(JSON.stringify(peers[name](fs.readFileSync(file, "utf8"))));
