/** A name is text, never a command to the terminal. */
export const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");
