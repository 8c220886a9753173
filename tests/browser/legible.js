// Lists what a person could not read or reach inside `scope`. See legible.py.
(scope) => {
  const SLACK = 1.5;
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const faults = new Set();
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, readStyle(element)).get(element);
  const readStyle = (element) => {
    const { overflowX, overflowY, textOverflow, position, display, clipPath, backgroundColor, pointerEvents } = getComputedStyle(element);
    return { overflowX, overflowY, textOverflow, position, display, clipPath, backgroundColor, pointerEvents };
  };
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const name = (element) => [element.localName, ...element.classList].join(".");
  const report = (fault, { element, words }) =>
    faults.add(`${fault}: ${name(element.parentElement)} > ${name(element)} "${words.trim().slice(0, 24)}"`);

  // What is clipped to nothing is there for screen readers.
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    lineage(element).every((each) => style(each).clipPath !== "inset(50%)");

  function linesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    // A line's box is taller than its letters.
    return [...range.getClientRects()]
      .filter(({ width }) => width > 0)
      .map(({ x, y, width, height }) => new DOMRect(x, y + height * 0.2, width, height * 0.6));
  }

  const things = [...scope.querySelectorAll(CONTROLS)].map((element) => ({
    element,
    words: element.ariaLabel ?? (element.textContent || element.name || ""),
    boxes: () => [...element.getClientRects()].filter(({ width, height }) => width && height),
  }));
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (node.data.trim()) things.push({ node, element: node.parentElement, words: node.data, boxes: () => linesOf(node) });
  }

  const fitsAcross = (box, frame) => box.left >= frame.left - SLACK && box.right <= frame.right + SLACK;
  const fitsDown = (box, frame) => box.top >= frame.top - SLACK && box.bottom <= frame.bottom + SLACK;

  function cutOff(box, { element, node }) {
    let [scrollsAcross, scrollsDown, isFixed] = [false, false, false];
    for (const each of lineage(element).slice(0, -2)) {
      const { overflowX, overflowY, textOverflow, position, display } = style(each);
      const frame = each.getBoundingClientRect();
      if ((node || each !== element) && display !== "contents") {
        // An ellipsis is a cut that was meant, so long as something is left.
        scrollsAcross ||= textOverflow === "ellipsis" && frame.width > 16;
        scrollsAcross ||= /auto|scroll/.test(overflowX) && !each.matches(".sheet");
        scrollsDown ||= /auto|scroll/.test(overflowY);
        if (overflowX !== "visible" && !scrollsAcross && !fitsAcross(box, frame)) return `clipped by ${name(each)}`;
        if (overflowY !== "visible" && !scrollsDown && !fitsDown(box, frame)) return `clipped by ${name(each)}`;
        if (node && each.matches(CONTROLS) && !scrollsAcross && !fitsAcross(box, frame)) return "spills from its control";
        if (scrollsAcross) box = new DOMRect(frame.x, box.y, frame.width, box.height);
        if (scrollsDown) box = new DOMRect(box.x, frame.y, box.width, frame.height);
        scrollsAcross = scrollsDown = false;
      }
      if ((isFixed = position === "fixed")) break;
    }
    const { clientWidth, scrollHeight } = document.documentElement;
    const isStill = isFixed || style(document.body).overflowY === "hidden";
    const page = isStill ? new DOMRect(0, 0, clientWidth, innerHeight) : new DOMRect(0, -scrollY, clientWidth, scrollHeight);
    if (!fitsAcross(box, page) || !fitsDown(box, page)) return "off the screen";
  }

  const hasBrokenWord = ({ node, element }) =>
    !element.closest("bdi, code") &&
    [...node.data.matchAll(/(?<!\S)[\p{L}\d]{2,8}(?=[.,:?!]?(\s|$))/gu)].some(
      ({ 0: word, index }) => new Set(linesOf(node, index, index + word.length).map(({ y }) => y)).size > 1,
    );

  const isPainted = (element) => element instanceof SVGElement || style(element).backgroundColor !== "rgba(0, 0, 0, 0)";

  function coverOf({ element, node, boxes }) {
    // What an ellipsis has cut is not drawn, so it may lie under a neighbour.
    const shortener = node && lineage(element).find((each) => style(each).textOverflow === "ellipsis");
    const middle = () => {
      const [box] = boxes();
      const frame = shortener?.getBoundingClientRect() ?? box;
      return [(Math.max(box.left, frame.left) + Math.min(box.right, frame.right)) / 2, box.y + box.height / 2];
    };
    const isOwn = (hit) => hit && (hit.contains(element) || element.contains(hit) || hit.closest("label")?.contains(element));
    // Words show through what is clear, but a tap does not pass through it.
    const top = () => document.elementsFromPoint(...middle()).find((hit) => !node || isOwn(hit) || isPainted(hit));
    if (style(element).pointerEvents === "none" || isOwn(top())) return;
    for (const block of ["center", "end", "start"]) {
      element.scrollIntoView({ block, inline: "center", behavior: "instant" });
      if (isOwn(top())) return;
    }
    return top();
  }

  const shown = things.filter(({ element, boxes }) => isShown(element) && boxes().length);
  const whole = shown.filter((thing) => {
    const fault = thing.boxes().map((box) => cutOff(box, thing)).find(Boolean);
    if (fault) report(fault, thing);
    else if (thing.node && thing.boxes().length > 1 && hasBrokenWord(thing)) report("a short word is broken", thing);
    return !fault;
  });
  // Last, since this scrolls even what a person cannot.
  for (const thing of whole) {
    const cover = coverOf(thing);
    // Cards lie on each other and on their places, and a sheet is meant to lie on what is outside it.
    const isDealt = cover?.closest(".card") && thing.element.closest(".card, .place");
    const isUnderSheet = cover?.closest(".sheet, .toast")?.contains(thing.element) === false;
    if (cover && !isDealt && !isUnderSheet) report(`covered by ${name(cover)}`, thing);
  }
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add("the page scrolls sideways");
  for (const each of styles.keys()) if (each.scrollTop || each.scrollLeft) each.scrollTo(0, 0);
  return [...faults];
}
