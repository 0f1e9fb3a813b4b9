// The browser's tabs, as DevTools targets.

/** @typedef {{ targetId: string, tabId: number, type: "page", url: string, title: string, embedderData: { tabActive: boolean } }} Page */

/**
 * No opener is given. Chrome names one also for a tab that the person opens, which would then pass for Action's.
 * @returns {Promise<Page[]>}
 */
export async function pages() {
  const [targets, tabs] = await Promise.all([chrome.debugger.getTargets(), chrome.tabs.query({})]);
  const targetOf = new Map(targets.filter((target) => target.type === "page").map(({ tabId, id }) => [tabId, id]));
  // The targets include other profiles and private windows, and the tabs do not.
  return tabs.flatMap(({ id: tabId, url = "", title = "", active }) => {
    const targetId = targetOf.get(tabId);
    if (tabId === undefined || !targetId) return [];
    return [{ targetId, tabId, type: "page", url, title, embedderData: { tabActive: active } }];
  });
}

/** Opens a tab behind the one in front, or in a window behind the others. @param {string} url */
export async function openTab(url) {
  if ((await chrome.windows.getAll({ windowTypes: ["normal"] })).length > 0) {
    return (await chrome.tabs.create({ url, active: false })).id;
  }
  return (await chrome.windows.create({ url, focused: false }))?.tabs?.[0].id;
}

/** @param {number} tabId */
export async function activate(tabId) {
  const tab = await chrome.tabs.update(tabId, { active: true });
  if (tab) await chrome.windows.update(tab.windowId, { focused: true });
}
