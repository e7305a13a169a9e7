import assert from "node:assert/strict";
import { test } from "node:test";
import {
  browser,
  click,
  moves,
  open,
  page,
  paste,
  playground,
  playMap,
  press,
  reload,
  text,
  ticks,
} from "./browser.js";

test("the page follows the browser's language until the reader chooses one", async () => {
  const chinese = await browser.newPage({ locale: "zh-CN" });
  await chinese.goto(playground.address);
  assert.equal(await chinese.innerText(".goal h2"), "1. 轮流来");
  assert.equal(await chinese.getAttribute("html", "lang"), "zh-CN");
  await chinese.click("#language");
  await chinese.waitForSelector("text=Take turns");
  await chinese.goto(`${playground.address}?again#threads=9`);
  assert.match(await chinese.innerText(".trouble"), /threads must be from 2 to 4/);
  await chinese.close();
});

test("a switch keeps the address, the moves and the progress, and is remembered", async () => {
  await open("challenge=2");
  await press("122");
  const address = page.url();
  await click("#language");
  assert.equal(await text("#summary"), "Bob 从连接 1 读到最早的响应“kiwi”。这个响应本该是 Alice 的。");
  await reload();
  assert.match(await text(".goal h2"), /已通过.*step4-multithread-bug\/README.zh-CN.md/);
  assert.deepEqual([page.url(), await moves(), await ticks()], [address, "W1, W2, R2", 1]);
});

test("text from the server is in the page's language, and changes with it", async () => {
  await open("threads=9");
  await click("#language");
  assert.match(await text(".trouble"), /网址里的参数有误 threads 的取值范围是 2 到 4/);
  await paste("task=incr");
  assert.equal(await text(".export"), "-Dschedule 命令只能重放 GET。");
});

test("in Chinese, a connection's number and its count of threads do not run together", async () => {
  await open("challenge=3&moves=123");
  await click("#language");
  assert.equal(await text(".connection h3"), "连接 1 有 3 个线程正在使用");
});

test("a Chinese page has no English sentence outside the source code", async () => {
  await open("");
  await click("#language");
  for (const hash of ["challenge=11", "challenge=5&moves=1122", "challenge=7&moves=123", "share=lock&moves=121"]) {
    await paste(hash);
    const shown = await text("header, #brief, .game, .tabs, .note, footer");
    const dataInRedis = await text(".keys");
    assert.doesNotMatch(shown.replace(dataInRedis, ""), /\b[a-z]+ [a-z]+ [a-z]+\b/, hash);
  }
  await playMap();
  assert.doesNotMatch(await text("#map"), /[a-z]+ [a-z]+/);
});
