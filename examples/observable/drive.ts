// Drives the built page in headless Chromium. Usage: node drive.ts PATH-TO-CHROMIUM [SCREENSHOT.png]
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";
import { expected, type Settings } from "./expected.ts";

/** The browser is offline, and this address is answered from the build's folder. */
const ORIGIN = "http://localhost";
const START: Settings = { name: "tsallis", alpha: 1.5, theta: -1, trades: 8 };
const MOVES: Partial<Settings>[] = [
  ...[0.2, 1, 3].map((alpha) => ({ alpha })),
  ...[-3, 3, 0.35].map((theta) => ({ theta })),
  ...[0, 12, 5].map((trades) => ({ trades })),
  ...(["shannon", "burg", "spherical", "quadratic"] as const).map((name) => ({ name })),
  { theta: -3 },
  { name: "tsallis" },
];

async function move(page: Page, { name, alpha, theta, trades }: Partial<Settings>): Promise<void> {
  const before = await page.locator(".panels").elementHandle();
  if (name) await page.getByLabel("entropy").selectOption({ label: name });
  for (const [label, value] of Object.entries({ "α, of tsallis": alpha, "opening θ": theta, trades })) {
    const slider = page.locator("form", { hasText: label }).locator("input[type=range]");
    if (value !== undefined) await slider.fill(String(value));
  }
  await page.waitForFunction((panels) => !panels?.isConnected, before);
}

async function verify(page: Page, settings: Settings): Promise<void> {
  const { readings, masses } = expected(settings);
  const near = (what: string, got: number, want: number, within: number) =>
    assert(Math.abs(got - want) <= within, `${what} is ${got}, not ${want}, at ${JSON.stringify(settings)}`);

  for (const [id, want] of Object.entries(readings))
    near(id, Number((await page.locator(`#${id}`).innerText()).replace("−", "-")), want, 1e-9);

  const gap = await page.locator("#cumulant text", { hasText: "divergence" }).textContent();
  near("The gap", Number(gap?.split("= ")[1].replace("−", "-")), readings.dual, 5e-4 * readings.dual + 1e-12);

  // The stems start at 0 and each member's sum to 1, so their lengths are the masses.
  const stems = await page
    .locator('#members [aria-label="rule"] line')
    .evaluateAll((lines) =>
      lines.map((line) => Number(line.getAttribute("x2")) - Number(line.getAttribute("x1"))),
    );
  for (const [i, mass] of masses.entries())
    near(`Stem ${i}`, stems[i] / (stems[0] + stems[1] + stems[2]), mass, 1e-6);

  assert.equal(await page.locator('#prices [aria-label="dot"] circle').count(), settings.trades + 1);
  assert.equal(await page.locator(".panels svg").count(), 4);
  assert.equal(await page.getByLabel("α, of tsallis").isEnabled(), settings.name === "tsallis");
  assert.deepEqual(await page.locator(".observablehq--error").allInnerTexts(), []);
}

const [executablePath, screenshot] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const faults: string[] = [];
try {
  const page = await browser.newPage({ offline: true, viewport: { width: 1100, height: 1000 } });
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.route("**/*", (route) => {
    const url = new URL(route.request().url());
    if (url.origin === ORIGIN)
      return route.fulfill({ path: fileURLToPath(new URL(`dist${url.pathname}`, import.meta.url)) });
    faults.push(`The page asked for ${url}`);
    return route.abort();
  });

  await page.goto(`${ORIGIN}/index.html`);
  let settings = START;
  await verify(page, settings);
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  for (const change of MOVES) {
    settings = { ...settings, ...change };
    await move(page, change);
    await verify(page, settings);
  }
} finally {
  await browser.close();
  for (const fault of faults) console.error(fault);
}
assert.equal(faults.length, 0, "The page logged errors, or reached outside.");
console.log(`The page showed the right numbers in ${MOVES.length + 1} states.`);
