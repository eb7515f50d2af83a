import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export const ARROWS: Record<string, { x: number; y: number }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ w: 0, h: 0 });
  useLayoutEffect(() => {
    const observed = element.current!;
    const observer = new ResizeObserver(() => setSize({ w: observed.clientWidth, h: observed.clientHeight }));
    observer.observe(observed);
    return () => observer.disconnect();
  }, []);
  return size;
}

/** The rows of a scrolling element that are in sight, and a few more. */
export function useVisibleRows(element: RefObject<HTMLElement | null>, rowHeight: number) {
  const { w, h } = useSize(element);
  const [top, setTop] = useState(0);
  const onScroll = () => setTop(Math.floor(element.current!.scrollTop / rowHeight));
  return { width: w, first: Math.max(0, top - 3), end: top + Math.ceil(h / rowHeight) + 3, onScroll };
}

/** A blob: address that lasts as long as the component shows the same `source`. */
export function useBlobUrl<T>(source: T, toBlob: (source: T) => Blob) {
  const [url, setUrl] = useState<string>();
  useLayoutEffect(() => {
    const made = URL.createObjectURL(toBlob(source));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [source]);
  return url;
}
