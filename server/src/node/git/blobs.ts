import { isUtf8 } from 'node:buffer';
import { sourceOf, type SourceText } from '../../core';
import { measureObjects, readObjects } from './objects';
import { GitError, type Git } from './run';

/** How much one run of git reads that nobody has asked for yet. */
const MAX_AHEAD_BYTES = 16 * 1024 * 1024;

/** A repository's file contents, remembered by id, so revisions share a text and its parsed forms. */
export class Blobs {
  private readonly sizes = new Map<string, number>();
  private readonly texts = new Map<string, SourceText>();
  private readonly expected = new Set<string>();

  constructor(private readonly git: Git) {}

  /** Starting git costs more than reading, so this blob joins the next one that is needed. */
  expect(id: string): void {
    if (!this.texts.has(id)) this.expected.add(id);
  }

  sizeOf(id: string): number {
    if (!this.sizes.has(id)) this.measure([id]);
    return this.sizes.get(id) as number;
  }

  /** Whatever its size: ask for that first. */
  textOf(id: string): SourceText {
    if (!this.texts.has(id)) this.read(id);
    return this.texts.get(id) as SourceText;
  }

  private measure(needed: readonly string[]): void {
    const unknown = [...new Set([...needed, ...this.expected])].filter((id) => !this.sizes.has(id));
    try {
      for (const [id, bytes] of measureObjects(this.git, unknown)) this.sizes.set(id, bytes);
    } catch (error) {
      if (!(error instanceof GitError) || this.expected.size === 0) throw error;
      // A partial clone may lack a blob that was only expected.
      this.expected.clear();
      this.measure(needed);
    }
  }

  private read(needed: string): void {
    this.measure([needed]);
    const batch = new Set([needed]);
    let room = MAX_AHEAD_BYTES;
    for (const id of this.expected) {
      if (this.sizeOf(id) > room) continue;
      room -= this.sizeOf(id);
      batch.add(id);
    }
    for (const [id, bytes] of readObjects(this.git, [...batch])) {
      this.texts.set(id, sourceOf(bytes, isUtf8(bytes)));
      this.expected.delete(id);
    }
  }
}
