import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, beforeEach } from "node:test";
import { chromium } from "playwright-core";
import { startPlayground } from "./course.js";

const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
export const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
export const playground = await startPlayground();

// One page for all tests, and no animations: that halves their time.
const context = await browser.newContext({ locale: "en-GB" });
context.setDefaultTimeout(10_000);
export const page = await context.newPage();
const devTools = await context.newCDPSession(page);
/** @type {Error[]} */
const errors = [];
page.on("pageerror", (error) => errors.push(error));

beforeEach(async () => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await devTools.send("Storage.clearDataForOrigin", { origin: playground.address, storageTypes: "local_storage" });
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(async () => {
  await browser.close();
  await playground.stop();
});

export const idle = () => page.waitForFunction(() => document.body.ariaBusy === "false", null, { polling: 5 });

/** @param {string} hash */
export async function open(hash, address = playground.address) {
  await page.goto("about:blank");
  await page.goto(`${address}#${hash}`);
  await idle();
}

/**
 * Changes the address of the open page, which is quicker than loading it.
 * @param {string} hash
 */
export async function paste(hash) {
  await page.evaluate(async (hash) => {
    location.hash = hash;
    await new Promise((resolve) => addEventListener("hashchange", resolve));
  }, hash);
  await idle();
}

export async function returnToTheTab() {
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await idle();
}

export async function reload() {
  await page.reload();
  await idle();
}

/** @param {Iterable<string>} keys pressed without waiting for the page in between */
export async function press(keys) {
  for (const key of keys) await page.keyboard.press(key);
  await idle();
}

/** @param {string} selector */
export async function click(selector) {
  await page.click(selector, { force: true });
  await idle();
}

/** @param {string} selector */
export async function texts(selector) {
  return (await page.locator(selector).allInnerTexts()).map((each) => each.replace(/\s+/g, " "));
}

/** @param {string} selector */
export const text = async (selector) => (await texts(selector)).join(" | ");

export const moves = async () => (await texts(".moves .move")).join(", ");

export const ticks = () => page.locator(".level.solved").count();

export async function playMap() {
  await press("m");
  await page.waitForFunction(() => document.querySelector("progress")?.position === 1);
  await idle();
}
