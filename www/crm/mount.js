const ABOUT = `---
name: crm
description: Our customers, one JSON file each. Search it before you ask for a customer's details
---
Each file holds {name, email, company, plan}.
`;

/**
 * The CRM's REST API as a folder. Linda derives `tree` and `grep` from these two methods.
 * @param {(call: string) => void} log
 * @returns {import("@linda/core").VfsMountHandler}
 */
export const crmMount = (log) => ({
  async ls(path, { signal }) {
    log(`ls ${path}`);
    if (path !== "/") throw missing();
    /** @type {string[]} */
    const ids = await (await fetch("api/index.json", { signal })).json();
    return ["VFS.md", ...ids.map((id) => `${id}.json`)].map((name) => ({ name, type: "file" }));
  },

  async read(path, { signal }) {
    log(`read ${path}`);
    if (path === "/VFS.md") return ABOUT;
    const response = await fetch(`api/${encodeURIComponent(path.slice(1))}`, { signal });
    if (!response.ok) throw missing();
    return response.text();
  },
});

const missing = () => Object.assign(new Error("No such customer"), { code: "ENOENT" });
