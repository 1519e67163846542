// A button, with or without an icon.

import type { ComponentChildren, VNode } from "preact";

import { Icon, type IconName } from "./Icon";

interface Props {
  onPress: () => void;
  children?: ComponentChildren;
  icon?: IconName;
  /** Its name for a screen reader, where its content does not say it. */
  label?: string;
  class?: string;
  isDisabled?: boolean;
  /** For a button that stays on or off. */
  isOn?: boolean;
  /** Whether a quick second tap is meant to do it again. */
  repeats?: boolean;
}

/** Unlike one with the `disabled` attribute, it keeps the keyboard's focus when it is disabled. */
export function Button({ onPress, children, icon, label, isDisabled, isOn, repeats, ...rest }: Props): VNode {
  return (
    <button
      type="button"
      class={rest.class}
      aria-label={label}
      aria-disabled={isDisabled}
      aria-pressed={isOn}
      data-repeats={repeats || undefined}
      onClick={isDisabled ? undefined : onPress}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
