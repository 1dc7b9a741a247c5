// Which screen is open. Tables live at /t/TABLE, reviews at /r/REVIEW, and everything else after the # of /.

/** @type {PageScreen | null} */
let current = null;
/** @type {(root: HTMLElement) => PageScreen} */
let route;

function open() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  current?.close?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  root.replaceChildren();
  current = route(root);
  current.draw();
  scrollTo(0, 0);
}

export const redraw = () => current?.draw();

/** @param {string} address */
export function go(address) {
  history.pushState(null, "", address);
  open();
  // A screen reader should start again from the top, as it does on a new page.
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {typeof route} router */
export function startNavigation(router) {
  route = router;
  addEventListener("popstate", open);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "/");
  });
  open();
}
