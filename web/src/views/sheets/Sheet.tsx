// A panel over the screen, for whatever does not fit beside the board.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { Button } from "../parts/Button";
import { Fitted } from "../parts/Fitted";
import type { ViewProps } from "../parts/props";
import { RevertButton } from "../parts/RevertButton";

interface Props extends ViewProps {
  title: string;
  /** Whether the sheet has a text field. Such a sheet stands at the top, clear of a phone's keyboard. */
  takesText?: boolean;
  /** Whether it takes the whole height, for its content to fill. */
  isTall?: boolean;
  children: ComponentChildren;
  /** Its buttons, which stay in view with any notice. */
  footer?: ComponentChildren;
}

export function Sheet({ state, dispatch, title, takesText, isTall, children, footer }: Props): VNode {
  const { notice } = state;
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dispatch({ type: "open" });
  // Opening it and giving back the focus each restyle the whole page, so they come after the drawing.
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return (): void => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={takesText ? "sheet top" : isTall ? "sheet tall" : "sheet"}
      aria-label={title}
      onClose={close}
      onMouseDown={({ target }) => target === dialog.current && close()}
    >
      <div class="heading">
        <h2>{title}</h2>
        <Button class="plain" icon="close" label="Close" onPress={close} />
      </div>
      <div class="content">{children}</div>
      <div class="footer">
        <div class={notice?.isError ? "notice error" : "notice"} role="alert">
          {notice && <Fitted text={notice.text} />}
          <RevertButton state={state} dispatch={dispatch} />
        </div>
        {footer}
      </div>
    </dialog>
  );
}
