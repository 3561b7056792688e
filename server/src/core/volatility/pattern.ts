export type Matcher = Pattern | RegExp;

/** Something cheap to look for, which each match of a pattern implies. */
type Cue = Pick<RegExp, 'test'>;

type Replacement = string | ((match: string, ...rest: never[]) => string);

/**
 * A regular expression that is built when it is first tried. In a short run, compiling a large one
 * costs more than running it, and most texts need few of them.
 */
export class Pattern {
  private written?: string;
  private first?: RegExp;
  private every?: RegExp;

  constructor(
    private readonly write: () => string,
    private readonly cue?: Cue,
  ) {}

  get source(): string {
    return (this.written ??= this.write());
  }

  /** The same, but tried only on a text that has the cues. */
  cuedBy(first: Cue, second?: Cue): Pattern {
    const cue: Cue = second ? { test: (text) => first.test(text) && second.test(text) } : first;
    return new Pattern(() => this.source, cue);
  }

  test(text: string): boolean {
    if (this.cue?.test(text) === false) return false;
    return (this.first ??= new RegExp(this.source)).test(text);
  }

  exec(text: string): RegExpExecArray | null {
    if (this.cue?.test(text) === false) return null;
    return (this.first ??= new RegExp(this.source)).exec(text);
  }

  replaceIn(text: string, replacement: Replacement): string {
    if (this.cue?.test(text) === false) return text;
    return text.replace((this.every ??= new RegExp(this.source, 'g')), replacement as string);
  }
}
