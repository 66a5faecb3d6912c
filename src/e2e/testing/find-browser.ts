import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

export const CHROMIUM_FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Otherwise the page's text and panels go through the software graphics card too, which takes most of each frame.
  "--disable-gpu-compositing",
  // Each new window would load pages of its own for the toolbar, at a second's cost. This list replaces Playwright's, so
  // it goes on with those of Playwright's that hold back input or use the network.
  "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,HttpsUpgrades,AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
];

const COMMANDS = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge"];

function onPath(command) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync);
}

function findInstalled() {
  const onMac = ["Google Chrome", "Chromium", "Microsoft Edge"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const onWindows = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((folder) =>
    ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].map((file) =>
      join(process.env[folder] ?? "/", file),
    ),
  );
  return [...COMMANDS.map(onPath), ...onMac, ...onWindows, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

const run = (command, ...words) =>
  execFileSync(command, words, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
const canUseApt = () => process.getuid?.() === 0 && onPath("apt-get");

function installWithApt(...packages) {
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...packages);
}

function install() {
  if (canUseApt()) {
    console.log("The browser tests found no Chrome, Chromium or Edge. Installing the chromium package with apt.");
    installWithApt("chromium");
  } else {
    console.log("The browser tests found no Chrome, Chromium or Edge. Installing Playwright's Chromium.");
    run(
      process.execPath,
      join(dirname(createRequire(import.meta.url).resolve("playwright-core")), "cli.js"),
      "install",
      "chromium",
    );
  }
}

/** The setting, else an installed browser, else a new one. It fails rather than let the tests be skipped. */
export function findBrowser() {
  const setting = process.env.DEFLECTION_BROWSER;
  if (setting) {
    const path = existsSync(setting) ? setting : onPath(setting);
    if (!path) throw new Error(`DEFLECTION_BROWSER is "${setting}", but there is no such program.`);
    return path;
  }
  if (!findInstalled()) install();
  const path = findInstalled();
  if (!path)
    throw new Error("No browser could be installed. Set DEFLECTION_BROWSER to the path of Chrome, Chromium or Edge.");
  return path;
}

/** The setting, else an installed Firefox, else Debian's. On Linux its WebGL needs a display, and Mesa to draw with. */
export function findFirefox() {
  const find = () =>
    [
      process.env.DEFLECTION_FIREFOX,
      ...["firefox-esr", "firefox"].map(onPath),
      "/Applications/Firefox.app/Contents/MacOS/firefox",
      join(process.env.PROGRAMFILES ?? "/", "Mozilla Firefox/firefox.exe"),
    ].find((path) => path && existsSync(path));
  if (canUseApt() && !(find() && onPath("Xvfb"))) {
    console.log("Installing Firefox, and a display for it, with apt.");
    installWithApt("firefox-esr", "xvfb", "libgl1", "libegl1", "libgl1-mesa-dri");
  }
  if (!find()) throw new Error("The Firefox test found no Firefox. Install it, or set DEFLECTION_FIREFOX to its path.");
  return find();
}
