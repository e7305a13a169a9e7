import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../../..", import.meta.url));

/** Runs the reader's own command in a copy of the course, so that no real my-work is touched. */
export async function startPlayground() {
  const scratch = mkdtempSync(join(tmpdir(), "playground-test-"));
  const [course, temporary] = [join(scratch, "我的 course"), join(scratch, "tmp")];
  mkdirSync(temporary);
  const files = execFileSync("git", ["ls-files", "-coz", "--exclude-standard"], { cwd: ROOT, encoding: "utf8" });
  for (const file of files.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(course, file));
  }
  const JAVA_TOOL_OPTIONS = `-Djava.awt.headless=true -Djava.io.tmpdir=${temporary}`;
  const env = { ...process.env, LC_ALL: "C.UTF-8", JAVA_TOOL_OPTIONS };
  // A process group of its own, as in a terminal, where Ctrl-C reaches all of it.
  const maven = spawn("mvn", ["-q", "-Dstep=play"], { cwd: course, env, detached: true });
  let output = "";
  /** @type {string} */
  const address = await new Promise((resolve, reject) => {
    for (const stream of [maven.stdout, maven.stderr]) {
      stream.on("data", (data) => {
        output += data;
        const printed = /http:\/\/127\.0\.0\.1:\d+\//.exec(output);
        if (printed) resolve(printed[0]);
      });
    }
    maven.on("error", reject).on("exit", () => reject(new Error(output)));
  });

  const running = () =>
    execFileSync("ps", ["-e", "-o", "pgid=,stat=,comm="], { encoding: "utf8" })
      .split("\n")
      .filter((line) => new RegExp(`^ *${maven.pid} +[^Z ]`).test(line));
  return {
    course,
    address,
    /** Presses Ctrl-C, or kills Maven alone as an IDE may. Returns the processes and files that are left. */
    async stop({ onlyMaven = false } = {}) {
      if (onlyMaven) maven.kill("SIGKILL");
      else if (running().length > 0) process.kill(-Number(maven.pid), "SIGINT");
      for (const end = Date.now() + 15_000; running().length > 0 && Date.now() < end; ) await sleep(100);
      return [...running(), ...readdirSync(temporary).filter((name) => name.startsWith("tinyjedis"))];
    },
    remove: () => rmSync(scratch, { recursive: true }),
  };
}
