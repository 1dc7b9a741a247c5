// What a screen gets wrong. Each check returns one line for a fault.

window.inspection = (() => {
  const describe = (node) =>
    node instanceof Text
      ? `"${node.data.slice(0, 40)}"`
      : `<${node.localName} ${node.getAttribute("class") ?? ""}>`;
  const styleOf = (element) => getComputedStyle(element);
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, .sprites, option");
  const ancestors = (node) => (node.parentElement ? [node.parentElement, ...ancestors(node.parentElement)] : []);

  function* nodes() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) yield walker.currentNode;
  }

  function boxOf(node) {
    if (node instanceof Element) return node.getBoundingClientRect();
    const range = new Range();
    range.selectNode(node);
    return range.getBoundingClientRect();
  }

  const wider = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
  // A line's box is taller than its letters.
  const taller = (inner, outer) => inner.top < outer.top - 5 || inner.bottom > outer.bottom + 5;

  const isName = (text, names) =>
    new RegExp(names).test(text.data) || text.parentElement.matches("bdi:not(.seat.near *)");

  /** Text must stay inside every box around it, up to the one that scrolls. */
  function spill(text, names) {
    const inner = boxOf(text);
    let scrolls = false;
    for (const holder of ancestors(text).slice(0, -2)) {
      const { display, overflowY, textOverflow, position, backgroundColor } = styleOf(holder);
      if (display === "inline" || display === "contents") continue;
      const outer = boxOf(holder);
      if (wider(inner, outer) && textOverflow === "ellipsis")
        return !isName(text, names) && `shortened: ${describe(text)}`;
      scrolls ||= overflowY === "auto" || overflowY === "scroll";
      const edged = overflowY !== "visible" || backgroundColor !== "rgba(0, 0, 0, 0)";
      if (wider(inner, outer) || (edged && !scrolls && taller(inner, outer)))
        return `${describe(text)} leaves ${describe(holder)}`;
      if (position === "absolute" || position === "fixed") return false;
    }
    return false;
  }

  function cutChoice(select, names) {
    const pen = document.createElement("canvas").getContext("2d");
    const { font, paddingLeft, paddingRight } = styleOf(select);
    pen.font = font;
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - 16;
    return [...select.options]
      .filter(({ text }) => pen.measureText(text).width > room && !new RegExp(names).test(text))
      .map(({ text }) => `cut choice: "${text}"`);
  }

  /** `names` is a pattern for the names that may end in an ellipsis. */
  function overflow(width, names) {
    const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
    for (const node of nodes()) {
      const element = node instanceof Text ? node.parentElement : node;
      if (!shown(element) || element.parentElement.closest("svg") || !boxOf(node).width) continue;
      if (node instanceof Text) {
        if (node.data.trim()) faults.push(spill(node, names));
        continue;
      }
      const shortened = ancestors(node).some((holder) => styleOf(holder).textOverflow === "ellipsis");
      if (!shortened && wider(boxOf(node), { left: 0, right: width })) faults.push(`off screen: ${describe(node)}`);
      const scrolls = /auto|scroll/.test(styleOf(node).overflowX) && node.localName !== "textarea";
      if (scrolls && node.scrollWidth > node.clientWidth) faults.push(`${describe(node)} scrolls sideways`);
      if (node.localName === "select") faults.push(...cutChoice(node, names));
    }
    if (document.querySelector(".play") && document.documentElement.scrollHeight > innerHeight)
      faults.push("the table is taller than the screen");
    return [...new Set(faults.filter(Boolean))];
  }

  /**
   * `typed` is a pattern for what people typed. Links, hashes, commands and records are set as code,
   * and a card's corner is drawn as on printed cards.
   */
  function latin(typed) {
    const texts = [document.title];
    for (const node of nodes()) {
      if (node.parentElement.closest("code, textarea, script, noscript, .card, .sprites, :not(:lang(fa))"))
        continue;
      if (node instanceof Text) texts.push(node.data);
      else if (node.matches(":lang(fa):not(textarea)")) {
        const labels = ["aria-label", "aria-valuetext", "aria-description", "title", "alt", "placeholder"];
        texts.push(...labels.map((name) => node.getAttribute(name) ?? ""));
        if (node.matches("input.number")) texts.push(node.value);
      }
    }
    const found = texts.filter((text) => /[A-Za-z0-9]/.test(text.replace(new RegExp(typed, "g"), "")));
    return [...new Set(found)].map((text) => `Latin: "${text}"`);
  }

  // Thirteen cards cannot each be 44 px wide on the narrowest phone, so there they meet WCAG's minimum.
  const leastSize = (target) => (innerWidth < 360 && target.matches(".card") ? 24 : 44);
  const smallTargets = () =>
    [...document.querySelectorAll("a, button, input, select, summary")]
      .filter((target) => target.checkVisibility())
      .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < leastSize(target))
      .map((target) => `small: ${describe(target)} ${target.ariaLabel ?? target.textContent}`);

  const violations = async (options = {}) =>
    (await axe.run({ resultTypes: ["violations"], preload: false, ...options })).violations.map(
      ({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 150))}`,
    );

  async function faintInLight() {
    const { dataset } = document.documentElement;
    const usual = dataset.theme;
    dataset.theme = "light";
    const faults = await violations({ runOnly: ["color-contrast", "link-in-text-block"] });
    dataset.theme = usual;
    return faults;
  }

  return { overflow, latin, smallTargets, violations, faintInLight };
})();
