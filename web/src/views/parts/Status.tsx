// The two lines over the board that say how things stand. Their height is fixed, so nothing jumps.

import type { ComponentChildren, VNode } from "preact";

import type { Verdict } from "../../words/verdict";
import { Fitted } from "./Fitted";

export interface StatusProps extends Verdict {
  /** What a screen reader says when it changes. */
  speech: string;
  isBusy?: boolean;
  /** Buttons for its side. */
  children?: ComponentChildren;
}

export function Status({ title, detail, tone, speech, isBusy, children }: StatusProps): VNode {
  return (
    <section class="status" data-tone={tone} aria-label="Status">
      <Fitted class="words" text={title + detail}>
        <h2>{title}</h2>
        <p>{detail}</p>
      </Fitted>
      {children}
      <p class="unseen" role="status">
        {speech}
      </p>
      {isBusy && <div class="busy" role="progressbar" aria-label="Searching" />}
    </section>
  );
}
