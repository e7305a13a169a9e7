import assert from "node:assert/strict";
import { test } from "node:test";
import { click, moves, open, page, playMap, press, returnToTheTab, text, texts } from "./browser.js";
import { saveLock } from "./readers.js";

/** @param {string} body which is saved before the reader returns to the tab */
async function edit(body) {
  saveLock(body);
  await returnToTheTab();
}

test("the reader's own code is offered as soon as it exists", async () => {
  await open("share=client");
  assert.equal(await page.locator("#share-my4").count(), 0);
  saveLock("return client.get(key);");
  await page.waitForSelector("#share-my4");
  assert.equal(await page.locator("#share-my5").count(), 0);
});

test("after each edit the moves are played as far as they go, and none is lost", async () => {
  await open("share=my4&moves=12122");
  await edit("return client.get(kye);");
  assert.match(await text(".trouble"), /does not compile.*LockedClient.java:7.*return to this tab/);

  await edit("return client.get(key);");
  assert.equal(await moves(), "W1, W2, R1, R2");
  assert.match(await text("#summary"), /Move 5 of 5 cannot be played/);

  await edit('throw new IllegalStateException("<b>soon</b> " + "and so on ".repeat(15) + "the end");');
  assert.match(await text("#thread1"), /THREW.*<b>soon<\/b>.*the end/);
  assert.ok(await page.$eval("#thread1 .error", (error) => error.scrollHeight <= error.clientHeight + 1));
  assert.match(await text(".advice"), /LockedClient.java:7/);
  assert.match(await text(".current"), /throw new IllegalStateException/);

  await edit("synchronized (this) { return client.get(key); }");
  assert.equal(await moves(), "W1, wait 2, R1, W2, R2");
});

test("code that hangs is shown on its line", async () => {
  await open("share=my4&moves=1");
  await edit("while (true) {}");
  assert.match(await text(".current"), /while \(true\).*Alice hangs here/);
});

test("a thread that counts as waiting because it sleeps is marked, on its card and in the map", async () => {
  await open("share=my4");
  await edit(
    "try { while (busy) Thread.sleep(20); busy = true; return client.get(key); }" +
      " catch (InterruptedException e) { return null; } finally { busy = false; }",
  );
  await press("12");
  assert.match(await text("#thread2"), /sleeping at LockedClient.java:7/);
  await playMap();
  assert.deepEqual(await texts(".tally b"), ["2", "0", "0", "4"]);
  assert.match(await text(".result"), /depends on timing.*sleeping at LockedClient.java:7/);
});

test("a hang that comes after a wait has a tile that replays it", async () => {
  await open("share=my4");
  await edit(
    "try { synchronized (this) { while (busy) wait(); busy = true; } return client.get(key); }" +
      " catch (InterruptedException e) { return null; } finally { busy = false; }",
  );
  await press("m");
  await click("#cell1212.wrong");
  await press(Array(3).fill("ArrowRight"));
  assert.equal(await page.isVisible("#thread2.hangs"), true);
  assert.equal(await moves(), "W1, wait 2, R1");
});

test("an edit starts the map again, whether it is under way or complete", async () => {
  await open("share=my4&threads=3");
  await edit("try { Thread.sleep(10); } catch (InterruptedException e) {} return client.get(key);");
  await page.route(/api\/map.*from=[1-9]/, (route) => {
    saveLock("synchronized (this) { return client.get(key); }");
    return route.continue();
  });
  await playMap();
  await page.unrouteAll();
  assert.deepEqual(await texts(".tally b"), ["6", "0", "84"]);
  assert.equal(await page.locator("#cell112323.impossible").count(), 1);

  await edit("return client.get(key);");
  await page.waitForSelector(".tally b:text-is('60')");
});

test("a compile error during a map takes the place of all that was counted", async () => {
  await open("share=my4&threads=3");
  await edit("try { Thread.sleep(10); } catch (InterruptedException e) {} return client.get(key);");
  await page.route(/api\/map.*from=[1-9]/, (route) => {
    saveLock("return client.get(kye);");
    return route.continue();
  });
  await press("m");
  assert.match(await page.innerText("#map .trouble"), /does not compile/);
  await page.unrouteAll();
  assert.equal(await text("#map > :not(.top, .trouble)"), "");
});

test("a static field carries over between clicks, and the page says so", async () => {
  await open("share=my4&moves=1");
  await edit('return "call " + ++calls;');
  await press("2");
  assert.deepEqual(await texts(".got b"), ["call 2", "call 3"]);
  assert.match(await text("#brief"), /static field/);
});
