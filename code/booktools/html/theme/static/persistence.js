// Browsers may evict a site's storage: Safari does after seven days without a visit. This requests
// persistent storage once there is work to keep, and prompts for an export if it is not granted.
import { isEmpty, onChange } from "./store.js";

export function mountPersistence() {
  // navigator.storage exists only in a secure context.
  let isPersistent = navigator.storage?.persisted();
  let isRequested = false;
  const renderPrompts = async () => {
    const isHidden = (await isPersistent?.catch(() => false)) || isEmpty();
    for (const prompt of document.querySelectorAll(".export-prompt")) prompt.hidden = isHidden;
  };
  onChange(() => {
    // Firefox asks the reader, so the request waits for a change, and is not awaited by the prompt.
    if (!isRequested && !isEmpty()) {
      isRequested = true;
      navigator.storage?.persist().then((isGranted) => {
        isPersistent = Promise.resolve(isGranted);
        renderPrompts();
      }, console.warn);
    }
    renderPrompts();
  });
  renderPrompts();
}
