import path from 'node:path';
import { absolutePath } from '../disk';
import type { GitRepository } from './repository';
import { fieldsOf, lineOf } from './run';

/** What git does to a file between the repository and the disk. */
export type Conversion = 'none' | 'line-ends' | 'filter';

/**
 * How git sees a path. `above` is a folder that holds tracked or untracked files, and `unseen` is
 * what no commit could hold: an ignored file, an empty folder, or `.git`.
 */
export type Standing = 'tracked' | 'untracked' | 'above' | 'unseen';

/** Today's work tree, as git sees it when first asked. */
export class Checkout {
  /** The filter's name, for each file with one that `conversionOf` was asked about. */
  readonly filters = new Map<string, string>();
  private standings?: Map<string, Standing>;
  private readonly conversions = new Map<string, Conversion>();
  private readonly settings = new Map<string, string>();

  constructor(private readonly repository: GitRepository) {}

  /** An untracked folder answers for all that is in it, which is `unseen` here. */
  standingOf(file: string): Standing {
    this.standings ??= this.listFiles();
    return this.standings.get(file) ?? 'unseen';
  }

  /** Without them, git writes a link as a plain file that holds its target. */
  get hasLinks(): boolean {
    return this.setting('core.symlinks') !== 'false';
  }

  conversionOf(file: string): Conversion {
    const conversion = this.conversions.get(file) ?? this.readConversion(file);
    this.conversions.set(file, conversion);
    return conversion;
  }

  private listFiles(): Map<string, Standing> {
    const { git, top } = this.repository;
    const untracked = ['--others', '--exclude-standard', '--directory', '--no-empty-directory'];
    const standings = new Map<string, Standing>([[top, 'above']]);
    for (const field of fieldsOf(git(['ls-files', '-z', '-t', '--cached', ...untracked]))) {
      const file = absolutePath(path.join(top, field.slice(2)));
      standings.set(file, field.startsWith('?') ? 'untracked' : 'tracked');
      for (let up = path.dirname(file); !standings.has(up); up = path.dirname(up)) {
        standings.set(up, 'above');
      }
    }
    return standings;
  }

  private readConversion(file: string): Conversion {
    const { git, top } = this.repository;
    const name = path.relative(top, file).split(path.sep).join('/');
    const fields = fieldsOf(git(['check-attr', '-z', 'filter', 'text', 'eol', '--', name]));
    const [filter, text, eol] = fields.filter((_, index) => index % 3 === 2);
    if (filter && filter !== 'unspecified' && filter !== 'unset') {
      this.filters.set(file, filter);
      return 'filter';
    }
    if (text === 'unset') return 'none';
    const isText = text !== 'unspecified' || eol !== 'unspecified';
    return isText || /^(true|input)$/.test(this.setting('core.autocrlf')) ? 'line-ends' : 'none';
  }

  /** In lower case, with git's other spellings of true and false made plain. */
  private setting(key: string): string {
    const read = (): string =>
      lineOf(this.repository.git(['config', '--get', key]))
        .toLowerCase()
        .replace(/^(yes|on|1)$/, 'true')
        .replace(/^(no|off|0)$/, 'false');
    const value = this.settings.get(key) ?? read();
    this.settings.set(key, value);
    return value;
  }
}
