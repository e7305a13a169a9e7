import { exec, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "playground-test-"));
const temporary = join(scratch, "tmp");
mkdirSync(temporary);
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A copy of the course, so that no real my-work is touched. */
export const course = join(scratch, "我的 course");
const files = execFileSync("git", ["ls-files", "-coz", "--exclude-standard"], { cwd: ROOT, encoding: "utf8" });
for (const file of files.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
  cpSync(join(ROOT, file), join(course, file));
}

// The runs are too short for the second JIT compiler to repay its time.
const JAVA_TOOL_OPTIONS = `-XX:TieredStopAtLevel=1 -Djava.awt.headless=true -Djava.io.tmpdir=${temporary}`;
const env = { ...process.env, LC_ALL: "C.UTF-8", JAVA_TOOL_OPTIONS };

/**
 * Gives what the command printed, whatever its exit code.
 * @type {(command: string) => Promise<string>}
 */
export function runInTerminal(command) {
  return new Promise((resolve) => {
    exec(command, { cwd: course, env, timeout: 120_000 }, (_, stdout, stderr) => resolve(stdout + stderr));
  });
}

/** Runs the reader's own command. */
export async function startPlayground() {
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
    address,
    async stopRedis() {
      const port = Number(/ at 127\.0\.0\.1:(\d+)/.exec(output)?.[1]);
      const socket = connect(port, "127.0.0.1").resume();
      socket.write("SHUTDOWN NOSAVE\r\n");
      await once(socket, "close");
    },
    /** Presses Ctrl-C, or kills Maven alone as an IDE may. Returns the processes and files that are left. */
    async stop({ onlyMaven = false } = {}) {
      if (onlyMaven) maven.kill("SIGKILL");
      else if (running().length > 0) process.kill(-Number(maven.pid), "SIGINT");
      for (const end = Date.now() + 15_000; running().length > 0 && Date.now() < end; ) await sleep(100);
      return [...running(), ...readdirSync(temporary).filter((name) => name.startsWith("tinyjedis"))];
    },
  };
}

/**
 * Forwards a free loopback port to the address, as `ssh -L` does.
 * @param {string} address
 */
export async function forward(address) {
  const server = createServer((near) => {
    const far = connect(Number(new URL(address).port), "127.0.0.1");
    near.pipe(far).pipe(near);
    near.on("error", () => far.destroy()).unref();
    far.on("error", () => near.destroy()).unref();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}
