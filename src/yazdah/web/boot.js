// A browser never asks again for a module that failed to arrive, so a broken load needs a fresh page.
const RETRY_MS = 4000;

import("./main.js")
  .then((main) => main.start())
  .catch((error) => {
    console.error(error);
    setTimeout(() => location.reload(), RETRY_MS);
  });
