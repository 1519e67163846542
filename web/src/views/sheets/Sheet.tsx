// A panel over the screen, for whatever does not fit beside the board.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { Button } from "../parts/Button";
import type { ViewProps } from "../parts/props";

interface Props extends ViewProps {
  title: string;
  /** It then stands at the top, clear of a phone's keyboard. */
  takesText?: boolean;
  children: ComponentChildren;
  /** Its buttons, which stay in view with any notice. */
  footer?: ComponentChildren;
}

export function Sheet({ state: { notice }, dispatch, title, takesText, children, footer }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dispatch({ type: "open" });
  // Opening it restyles the whole page, which gets a task of its own.
  useEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    const element = dialog.current;

    element?.addEventListener("close", close);
    return (): void => {
      element?.removeEventListener("close", close);
      // Closing it gives the focus back to the button that opened it.
      element?.close();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={takesText ? "sheet top" : "sheet"}
      aria-label={title}
      onMouseDown={({ target }) => target === dialog.current && close()}
    >
      <div class="heading">
        <h2>{title}</h2>
        <Button class="plain" icon="close" label="Close" onPress={close} />
      </div>
      <div class="content">{children}</div>
      <div class="footer">
        <p class={notice?.isError ? "notice error" : "notice"} role="alert">
          {notice?.text}
        </p>
        {footer}
      </div>
    </dialog>
  );
}
