// Makes a tap land on what the user was aiming at.
//
// A control *settles* for a moment after it appears or changes its words, and so does whatever is in the place of one
// that was just pressed. Meanwhile it takes no tap. Only a control within `data-repeats`, such as Next, can be pressed
// again at once. Keys are never held up, as they go to the focus and not to a place.

/** Longer than the gap in a double tap, and about as long as it takes to see a change and aim again. */
const MOMENT_MS = 400;
const CONTROL = "button, label:has(input)";
/** The style sheet lets no pointer touch an element with this attribute. */
const SETTLING = "data-settling";

/** The timer that ends each element's moment. */
const settling = new Map<Element, number>();

export function settle(elements: Element[]): void {
  if (elements.length === 0) return;
  const timer = setTimeout(() => {
    for (const element of elements.filter((element) => settling.get(element) === timer)) {
      settling.delete(element);
      element.removeAttribute(SETTLING);
    }
  }, MOMENT_MS);
  for (const element of elements) {
    settling.set(element, timer);
    element.setAttribute(SETTLING, "");
  }
}

const controls = (): Element[] => [...document.querySelectorAll(CONTROL)];

/** Settles each control that is new or has new words, and the whole page when a sheet comes or goes. */
function settleChanges(): void {
  let known = new Map<Element, string | null>();
  let sheet: Element | null = null;
  const compare = (): void => {
    const words = new Map(controls().map((control) => [control, control.textContent]));
    settle([...words.keys()].filter((control) => words.get(control) !== known.get(control)));
    known = words;
    if (sheet !== document.querySelector("dialog")) settle([document.body]);
    sheet = document.querySelector("dialog");
  };
  new MutationObserver(compare).observe(document.body, { childList: true, characterData: true, subtree: true });
}

/** Whether an element reaches into a place. Two that share only an edge do not count. */
function overlaps(element: Element, place: DOMRect): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left + 1 < place.right && right - 1 > place.left && top + 1 < place.bottom && bottom - 1 > place.top;
}

/** A browser hands a touch on a settling control to its nearest neighbour, so the finger's own place decides. */
function isSettlingAt(finger: DOMRect): boolean {
  const behind = document.elementFromPoint(finger.x + 1, finger.y + 1);
  return [...settling.keys()].some((element) => behind?.contains(element) && overlaps(element, finger));
}

export function guardTaps(): void {
  let tap: { finger: DOMRect; isEarly: boolean; pressed: Element | null; place?: DOMRect } | undefined;

  const begin = ({ clientX, clientY, target }: PointerEvent): void => {
    const finger = new DOMRect(clientX - 1, clientY - 1, 2, 2);
    const pressed = target instanceof Element ? target.closest(CONTROL) : null;
    tap = { finger, isEarly: false, pressed, place: pressed?.getBoundingClientRect() };
  };
  const dropIfEarly = (event: MouseEvent): void => {
    // A key's click has no detail.
    if (!tap || (event.type === "click" && event.detail === 0)) return;
    tap.isEarly ||= isSettlingAt(tap.finger);
    if (!tap.isEarly) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "click") tap = undefined;
  };
  const end = (): void => {
    const { pressed, place } = tap ?? {};
    const repeats = (control: Element): boolean => control === pressed && control.closest("[data-repeats]") !== null;
    if (place) settle(controls().filter((control) => overlaps(control, place) && !repeats(control)));
    tap = undefined;
  };

  addEventListener("pointerdown", begin, { capture: true });
  for (const type of ["pointerdown", "mousedown", "click"] as const)
    addEventListener(type, dropIfEarly, { capture: true });
  // By now the page has been drawn anew.
  addEventListener("click", end);
  settleChanges();
}
