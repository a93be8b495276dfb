// The core cases of filling in Firefox, over WebDriver BiDi.
import { after } from "node:test";
import puppeteer from "puppeteer-core";
import { runFillCases } from "../support/fill-cases/elsewhere.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.LINDA_FIREFOX });
after(() => browser.close());

runFillCases(await browser.version(), () => browser.newPage());
