/** Something wrong with what a user gave. Its message is for them, and is complete without a stack. */
export class InputError extends Error {
  override name = "InputError";
}
