const PLAIN = /^[ -~]*$/;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Mn}\p{Me}\p{Cs}]/gu;
/** With its modifiers and all that is joined to it. */
const EMOJI =
  /\p{RI}\p{RI}|(?:\p{Emoji}\uFE0F|\p{Emoji_Presentation})(?:\p{EMod}|\uFE0F|\u200D\p{ExtPict})*/gu;
const WIDE =
  /[\u1100-\u115F\u2E80-\u303E\u3041-\u3247\u3250-\u4DBF\u4E00-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE10-\uFE19\uFE30-\uFE6F\uFF01-\uFF60\uFFE0-\uFFE6\u{20000}-\u{3FFFD}]/gu;

/** In a terminal's columns, which is how Claude Code measures the list of skills. */
export const displayWidth = (text: string): number =>
  PLAIN.test(text)
    ? text.length
    : Array.from(text.replace(EMOJI, '..').replace(INVISIBLE, '').replace(WIDE, '..')).length;
