import { randomUUID } from 'node:crypto';
import {
  gateFix,
  Lines,
  readIfPossible,
  textAfter,
  type FileEdit,
  type Fix,
  type FolderModel,
  type Host,
  type Range,
} from '../core';
import { nodeHost } from '../node/host';
import type { ServerState } from './server-state';

/** An editor asks for code actions at every move of the cursor, and uses few of them. */
const MAX_KEPT = 200;

export interface OfferedFix {
  /** As it was before the gate. */
  readonly proposed: Fix;
  /** As the user sees it. */
  readonly fix: Fix;
  readonly root: string;
}

/** A fix that holds for the files as they are now. */
export interface CheckedFix {
  readonly fix: Fix;
  /** With the open documents laid over the disk. */
  readonly host: Host;
  readonly disk: Host;
}

/** The fix is not applied. The message is for the user. */
export class FixRefusal extends Error {}

export const gated = (model: FolderModel, proposed: Fix): OfferedFix => ({
  proposed,
  fix: gateFix(model, proposed),
  root: model.options.root,
});

/** The longest new text, in the file as it will be. */
export function newTextOf(change: FileEdit): Range | undefined {
  let [shift, longest] = [0, { start: 0, end: 0 }];
  for (const { span, text } of change.edits) {
    const end = span.start + shift + text.trimEnd().length;
    const start = end - text.trim().length;
    if (end - start > longest.end - longest.start) longest = { start, end };
    shift += text.length - (span.end - span.start);
  }
  return longest.end > 0 ? new Lines(textAfter(change)).rangeOf(longest) : undefined;
}

/** Remembers the fixes on offer, and checks one again at the moment that it is taken. */
export class OfferedFixes {
  private readonly byId = new Map<string, OfferedFix>();

  constructor(
    private readonly state: ServerState,
    private readonly onDiskRead: () => void,
  ) {}

  /** Gives an id that no other run of the server has. */
  add(offered: OfferedFix): string {
    const id = randomUUID();
    this.byId.set(id, offered);
    const [oldest = ''] = this.byId.keys();
    if (this.byId.size > MAX_KEPT) this.byId.delete(oldest);
    return id;
  }

  /** A watcher may not yet have told of an agent's last write, or of ours. */
  rereadDisk(): void {
    this.state.rereadDisk();
    this.onDiskRead();
  }

  /** Throws a `FixRefusal` unless the fix still is what the user chose. */
  check(id: unknown): CheckedFix {
    const offered = this.byId.get(id as string);
    if (offered?.fix.disabled) throw new FixRefusal(offered.fix.disabled);
    this.rereadDisk();
    const model = this.state.models.find(({ options }) => options.root === offered?.root);
    if (!offered || !model)
      throw new FixRefusal('This fix is no longer on offer. Ask for it again.');

    const [host, disk] = [this.state.hostAt(offered.root), nodeHost(this.state.disk)];
    const refusal = (why: string): FixRefusal => new FixRefusal(`Nothing was changed. ${why}`);
    for (const change of offered.fix.changes) {
      const why = this.whyStale(host, disk, change);
      if (why) throw refusal(why);
    }
    const fix = gateFix(model, offered.proposed);
    if (fix.disabled) throw refusal(fix.disabled);
    if (fix.title !== offered.fix.title) throw refusal(`The fix would now be: ${fix.title}.`);
    return { fix, host, disk };
  }

  whyStale(host: Host, disk: Host, { path, renamedFrom, source }: FileEdit): string | undefined {
    const file = renamedFrom ?? path;
    const name = host.path.basename(file);
    if (this.state.openDocuments.isBehind(disk, file)) {
      return `${name} has changed on disk since the editor read it. Reload or save it, and try again.`;
    }
    const now = readIfPossible(host, file);
    if ((now?.shown ?? now?.text) === (source?.shown ?? source?.text)) return undefined;
    return `${name} has changed since this was offered. Try again.`;
  }
}
