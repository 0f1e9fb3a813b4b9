import type { Adapter, Reader } from "action-tui";

/** The table's rows, less its heading. A row's text has a line for each cell. */
function changes(page: Reader) {
  return page
    .find("row:")
    .slice(1)
    .map((row) => {
      const [title, lines, status] = row.text.split("\n");
      return { title, lines: Number(lines), waiting: status === "Waiting", selector: row.selector };
    });
}

export default {
  observe: (page) => ({ waiting: changes(page).filter((change) => change.waiting).length }),

  extract: {
    // Quick ones first: the kind of thing that a recipe cannot say.
    queue: (page) =>
      changes(page)
        .filter((change) => change.waiting)
        .sort((a, b) => a.lines - b.lines)
        .map(({ title, lines }) => ({ title, lines })),
  },

  captureHint: (_page, target) => (target.role === "row" ? { padding: 12 } : undefined),

  actions: {
    approve: {
      values: ["title"],
      run(page, { title }) {
        const named = changes(page).filter((change) => change.title === title);
        if (named.length !== 1) throw new Error(`${named.length} changes have that title`);
        page.click(`${named[0].selector} > button:Approve`);
      },
      verify: (page, { title }) => changes(page).some((change) => change.title === title && !change.waiting),
    },
  },
} satisfies Adapter;
