// Which screen is open. Tables live at /t/TABLE, reviews at /r/REVIEW, and everything else after the # of /.

/** @type {PageScreen | null} */
let current = null;
/** @type {(root: HTMLElement) => PageScreen} */
let route;

let address = "";

function open() {
  address = location.href;
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  current?.close?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  root.replaceChildren();
  current = route(root);
  current.draw();
  scrollTo(0, 0);
}

export const redraw = () => current?.draw();

/** Changes the address, and leaves the screen as it is. @param {string} next */
export function setAddress(next) {
  history.replaceState(null, "", next);
  address = location.href;
}

/** The browser's Back first closes what lies on top of the screen. */
function back() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  if (dialog || current?.back?.()) history.pushState(null, "", address);
  else open();
}

/** @param {string} next */
export function go(next) {
  history.pushState(null, "", next);
  open();
  // A screen reader should start again from the top, as it does on a new page.
  document.querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {typeof route} router */
export function startNavigation(router) {
  route = router;
  addEventListener("popstate", back);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='/']:not([download])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "/");
  });
  open();
}
