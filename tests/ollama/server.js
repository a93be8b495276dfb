// An Ollama of the suite's own on loopback, with a tiny model that is kept in the cache.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { closedUrl } from "../support/vendors.js";

export const MODEL = "smollm2-135m";
const SOURCE = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main";
const FILES = [
  "config.json",
  "generation_config.json",
  "special_tokens_map.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "vocab.json",
  "merges.txt",
  "model.safetensors",
];
// Ollama takes tools only for a template that names them. One thread, since two that wait on each other crawl under load.
const MODELFILE = `FROM ./weights
TEMPLATE """<|im_start|>system
Tools: {{ range .Tools }}{{ .Function.Name }} {{ end }}<|im_end|>
{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
PARAMETER num_ctx 4096
`;

async function download(folder) {
  await mkdir(folder, { recursive: true });
  for (const name of FILES.filter((name) => !existsSync(join(folder, name)))) {
    const response = await fetch(`${SOURCE}/${name}`);
    if (!response.ok) throw new Error(`${SOURCE}/${name} answered ${response.status}.`);
    await writeFile(join(folder, "partial"), response.body);
    await rename(join(folder, "partial"), join(folder, name));
  }
}

export async function startOllama() {
  if (!process.env.LINDA_CACHE) throw new Error("Run this suite with: npm run test:ollama");
  const home = join(process.env.LINDA_CACHE, MODEL);
  await download(join(home, "weights"));
  await writeFile(join(home, "Modelfile"), MODELFILE);

  const url = await closedUrl();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    OLLAMA_HOST: url,
    OLLAMA_NO_CLOUD: "1",
    OLLAMA_MODELS: join(home, "models"),
  };
  const server = spawn("ollama", ["serve"], { env, stdio: "ignore" });
  const closed = once(server, "close");
  const stop = () => {
    server.kill();
    return closed;
  };
  try {
    while (!(await fetch(url).catch(() => {}))) {
      if (server.exitCode !== null) throw new Error(`ollama serve ended with status ${server.exitCode}.`);
      await sleep(100);
    }
    await promisify(execFile)("ollama", ["create", MODEL, "-f", "Modelfile"], { cwd: home, env });
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
