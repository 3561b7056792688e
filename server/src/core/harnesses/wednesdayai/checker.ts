import { invalidConfig, type Finding, type Severity } from '../../model/finding';
import type { Location } from '../../base/text/spans';
import type { JsonNode } from '../../base/syntax/json';

/** A valid value, and where it came from. */
export interface CheckedValue<Value> {
  readonly value: Value;
  /** The keys that lead to it. */
  readonly key: string;
  readonly location: Location;
}

/** Reads values from the config. One that is not valid is reported, never quoted, and taken as unset. */
export class Checker {
  readonly findings: Finding[] = [];

  /** `standIn` is where to point when the config has no file of its own. */
  constructor(private readonly standIn?: Location) {}

  report(node: JsonNode, message: string, severity: Severity = 'error'): undefined {
    this.findings.push({ ...invalidConfig(this.standIn ?? node, message), severity });
  }

  members(node: JsonNode | undefined, key: string, example = '{ … }'): JsonNode['members'] {
    return node && (node.members ?? this.report(node, `${key} must be an object: ${example}.`));
  }

  oneOf<Value extends string | boolean>(
    node: JsonNode | undefined,
    key: string,
    allowed: readonly Value[],
  ): CheckedValue<Value> | undefined {
    if (!node) return undefined;
    const value = allowed.find((each) => each === node.value);
    return value === undefined
      ? this.report(node, `${key} must be one of: ${allowed.join(', ')}.`)
      : this.accept(node, key, value);
  }

  size(node: JsonNode | undefined, key: string): CheckedValue<number> | undefined {
    if (!node) return undefined;
    const { value } = node;
    return typeof value === 'number' && Number.isFinite(value) && value >= 1
      ? this.accept(node, key, Math.floor(value))
      : this.report(node, `${key} must be a positive number.`);
  }

  private accept<Value>(node: JsonNode, key: string, value: Value): CheckedValue<Value> {
    const { path, span } = this.standIn ?? node;
    return { value, key, location: { path, span } };
  }
}
