/** A choice that cannot be honoured, such as an agent that does not exist. */
export class UserConfigError extends Error {
  constructor(
    /** The keys that lead to the choice, as the project file spells them. */
    readonly keys: readonly string[],
    message: string,
  ) {
    super(message);
  }
}
