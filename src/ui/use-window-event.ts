import { useLayoutEffect, useRef } from "preact/hooks";

/** It listens from the moment of mounting: an ordinary effect waits for a frame, and would lose a quick key. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  handle: (event: WindowEventMap[Name]) => void,
  capture = false,
): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Name]): void => latest.current(event);
    addEventListener(name, listener, capture);
    return () => removeEventListener(name, listener, capture);
  }, [name]);
}
