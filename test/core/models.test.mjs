import { describe, expect, test } from 'vitest';
import { renderPrompt, reportOf } from '../../server/src/core';
import { contextWindowOf } from '../../server/src/core/analysis/models';
import { tokensOf } from '../../server/src/core/analysis/tokens';
import { inspectFiles, numbered, release, summarise } from '../support/workspace.mjs';

const SOUL = { 'SOUL.md': numbered(40) };
const CLAUDE = { '.git/HEAD': '', 'CLAUDE.md': numbered(40) };
const withModel = (model, more) =>
  inspectFiles(SOUL, { ...release('2026.9.6', { model }), ...more });

describe('the tokenizer', () => {
  test.each([
    ['anthropic/claude-opus-5-6', 'claude'],
    ['anthropic/claude-opus-4-7', 'claude'],
    ['github-copilot/claude-opus-4.8', 'claude'],
    ['opus', 'claude'],
    ['anthropic/claude-fable-5-1', 'claude'],
    ['anthropic/claude-sonnet-4-6', 'claude-4.6'],
    ['openrouter/anthropic/claude-haiku-4.5', 'claude-4.6'],
    ['anthropic/claude-sonnet-4-20250514', 'claude-4.6'],
    ['bedrock/us.anthropic.claude-opus-4-1-20250805-v1:0', 'claude-4.6'],
    ['anthropic/claude-3-7-sonnet-latest', 'claude-4.6'],
    ['azure/gpt-4-turbo', 'cl100k_base'],
    ['azure/gpt-4.1', 'o200k_base'],
    ['azure/gpt-4o-mini', 'o200k_base'],
    ['ollama/qwen3:8b', 'o200k_base'],
    [undefined, 'o200k_base'],
  ])('for %s is %s', (model, tokenizer) => {
    expect(reportOf(withModel(model)).tokenizer).toBe(tokenizer);
  });

  test("follows Claude Code's default model, and then its settings", () => {
    expect(inspectFiles(CLAUDE).tokenizer).toBe('claude');
    const withSetting = (model) => ({
      ...CLAUDE,
      '.claude/settings.json': JSON.stringify({ model }),
    });
    expect(inspectFiles(withSetting('claude-sonnet-4-5')).tokenizer).toBe('claude-4.6');
    expect(inspectFiles(withSetting('default')).tokenizer).toBe('claude');
  });

  test('that is set wins, which keeps an old budget in tokens as it was', () => {
    const exact = inspectFiles(CLAUDE, { tokenizer: 'o200k_base' });
    const budgets = { perFile: { tokens: tokensOf(exact).count(CLAUDE['CLAUDE.md']) } };
    expect(summarise(inspectFiles(CLAUDE, { budgets }))).toEqual(['CLAUDE.md over-budget warning']);
    expect(summarise(inspectFiles(CLAUDE, { budgets, tokenizer: 'o200k_base' }))).toEqual([]);
  });

  test('also sizes built-in text, tool schemas and placeholders', () => {
    const [exact, claude] = ['o200k_base', 'claude'].map((tokenizer) =>
      inspectFiles(CLAUDE, { tokenizer }),
    );
    const builtin = exact.assembly.sections.find(({ estimatedTokens }) => estimatedTokens > 1000);
    expect(tokensOf(claude).of(builtin) / tokensOf(exact).of(builtin)).toBeCloseTo(1.61);
    expect(tokensOf(claude).tools / tokensOf(exact).tools).toBeCloseTo(1.61);
    expect(renderPrompt(exact, 'whole')).toContain('about 1,500 tokens');
    expect(renderPrompt(claude, 'whole')).not.toContain('about 1,500 tokens');
  });

  test.each([
    ['azure/gpt-5.5', true],
    [undefined, true],
    ['anthropic/claude-opus-5', false],
    ['google/gemini-3-flash', false],
  ])('is exact for %s: %s', (model, isExact) => {
    expect(tokensOf(withModel(model)).isCountExact).toBe(isExact);
  });
});

describe('the context window', () => {
  test("comes from the model's name, unless it is given", () => {
    expect(contextWindowOf(withModel('anthropic/claude-haiku-4-5'))).toBe(200_000);
    expect(contextWindowOf(withModel('anthropic/claude-opus-5'))).toBe(1_000_000);
    expect(contextWindowOf(withModel('ollama/qwen3:8b'))).toBeUndefined();
    expect(contextWindowOf(withModel('ollama/qwen3:8b', { contextWindow: 8192 }))).toBe(8192);
  });

  test("comes from OpenClaw's entry for the model, where the cap beats the native size", () => {
    const windowWith = (sizes) => {
      const models = { providers: { ollama: { models: [{ id: 'qwen3:8b', ...sizes }] } } };
      const config = { models, agents: { defaults: { model: 'ollama/qwen3:8b' } } };
      return contextWindowOf(inspectFiles(SOUL, { harness: 'openclaw', options: { config } }));
    };
    expect(windowWith({ contextWindow: 40_960 })).toBe(40_960);
    expect(windowWith({ contextWindow: 40_960, contextTokens: 32_768 })).toBe(32_768);
  });

  test("comes from Codex's config", () => {
    const files = { '.git/HEAD': '', 'AGENTS.md': 'Use tabs.\n' };
    const config = { '/home/ada/.codex/config.toml': 'model_context_window = 64000\n' };
    expect(contextWindowOf(inspectFiles(files, { harness: 'codex' }))).toBe(272_000);
    expect(contextWindowOf(inspectFiles({ ...files, ...config }, { harness: 'codex' }))).toBe(
      64_000,
    );
  });
});
