"""What reaches out of its own box on a board or in a review."""

# A name may end in an ellipsis. Nothing else may be cut, or reach out of its box or off the screen.
_CLIPPED = """() => {
    const boxes = ".seat, .holder, .group, .prompt, .grounds, .button, .choices, .carpet, td, th, li, "
        + ".compared, .panel, .sheet-body, .dialog-body, body";
    const faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        if (!(node instanceof Text || node.matches(".card, .button, .choice, table"))) continue;
        if (!parent.checkVisibility() || parent.closest(".unseen, .seat-tag, option, .bar")) continue;
        if (/Maryam/.test(node.data) && parent.closest("bdi, .history b, thead th")) continue;
        const range = new Range();
        range.selectNode(node);
        const inner = (node instanceof Text ? range : node).getBoundingClientRect();
        const holder = parent.closest(boxes), outer = holder.getBoundingClientRect();
        const tall = holder.matches(".prompt, .grounds, .carpet")
            && (inner.top < outer.top - 3 || inner.bottom > outer.bottom + 3);
        const wide = inner.left < Math.max(outer.left, 0) - 1
            || inner.right > Math.min(outer.right, document.body.clientWidth) + 1;
        if (inner.width && (tall || wide)) faults.push(`${holder.className}: ${node.data ?? node.className}`);
    }
    for (const label of document.querySelectorAll(".group-label span"))
        if (label.scrollWidth > label.clientWidth) faults.push(label.textContent);
    return faults;
}"""


def clipped(page):
    return page.evaluate(_CLIPPED)
