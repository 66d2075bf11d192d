// Renders the URLs on standard input as wash-fetch --render does: six tabs, each
// until its network is quiet. NODE_PATH must lead to playwright-core.
const { chromium } = require("playwright-core");

async function main() {
  const urls = require("fs").readFileSync(0, "utf8").split("\n").filter(Boolean);
  const browser = await chromium.launch({ executablePath: process.argv[2] });
  const context = await browser.newContext();
  const work = async () => {
    const page = await context.newPage();
    for (let url; (url = urls.pop()); ) {
      await page.goto(url, { waitUntil: "networkidle" });
      console.log(JSON.stringify({ url, html: await page.content() }));
    }
  };
  await Promise.all(Array.from({ length: 6 }, work));
  await browser.close();
}

main();
