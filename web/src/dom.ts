// Small helpers for the page's elements. Text is only ever set as text.

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function onClick(id: string, action: () => unknown): void {
  element(id).addEventListener("click", (): void => {
    if (element(id).ariaDisabled !== "true") action();
  });
}

/** Unlike a disabled button, it keeps the keyboard's focus. */
export function enable(id: string, isEnabled: boolean): void {
  element(id).ariaDisabled = String(!isEnabled);
}

export function button(label: string, action: () => unknown): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action });
}

/** Gives a list these values with their labels, and keeps its choice if it can. */
export function offer(list: HTMLSelectElement, choices: [string, string][]): void {
  const chosen = list.value;
  list.replaceChildren(...choices.map(([value, label]): HTMLOptionElement => new Option(label, value, false, value === chosen)));
}

export function speak(text: string): void {
  element("speech").textContent = text;
}

export function caption(text: string): void {
  element("caption").textContent = text;
}

/** Shows what went wrong, or with nothing clears it. */
export function complain(error?: unknown, context = ""): void {
  element("message").hidden = error === undefined;
  element("message").textContent = error === undefined ? "" : sentence(context + (error instanceof Error ? error.message : String(error)));
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

export function counted(count: number, noun = "move"): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export async function copy(text: string, buttonId: string): Promise<void> {
  const source = element(buttonId);
  const label = (source.dataset.label ??= source.textContent);
  try {
    await navigator.clipboard.writeText(text);
    source.textContent = "Copied";
    speak("Copied");
    setTimeout((): string => (source.textContent = label), 1500);
  } catch {
    complain("this browser would not copy it; select the text and copy that");
  }
}
