// The address of a stored image, for a view to draw it.

import { useEffect, useState } from "preact/hooks";

import type { StoredImage } from "../../pieces";
import { addressOf, loadImage } from "../../services/images";

/** There is none until the image has loaded, or if the browser has cleared it. */
export function useImage(image?: StoredImage): string | undefined {
  const [, setLoaded] = useState<Blob>();
  useEffect(() => void (image && loadImage(image).then(setLoaded)), [image?.key]);
  return image && addressOf(image);
}
