// A row of a sheet that asks for a picture file.

import type { ComponentChildren, VNode } from "preact";

import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  children: ComponentChildren;
  /** Whether it opens the camera, on a device that has one. */
  isCamera?: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ icon, children, isCamera, onFile }: Props): VNode {
  const take = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) onFile(file);
    // So that the same file can be chosen again.
    input.value = "";
  };
  return (
    <label class={isCamera ? "soft row camera" : "soft row"}>
      <Icon name={icon} />
      {children}
      <input
        type="file"
        accept="image/*"
        capture={isCamera ? "environment" : undefined}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
    </label>
  );
}
