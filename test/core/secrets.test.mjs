import { parseJsYaml, parseYaml } from '../../server/src/core/base/syntax/front-matter';
import { describe, expect, test } from 'vitest';
import { redact, secretsIn } from '../../server/src/core/base/syntax/secrets';

const valuesIn = (text) =>
  secretsIn({ text, isUtf8: true }).map(({ span }) => text.slice(span.start, span.end));

// Every value here is invented.
test.each([
  '- Login: keeper@fernhouse.test / § (capital T)',
  '- **Credentials:** admin / §',
  'Login: keeper@fernhouse.test:§',
  'user/password: `admin` / `§`',
  'Логин/пароль: sadovnik / §',
  '- **tunnel**: 端口 7100，token: §',
  '- Пароль: §',
  'Пароль от роутера — §',
  '密码是§，别忘了',
  '密碼：§。',
  'パスワードは§です',
  '비밀번호: §',
  '토큰: §',
  'Das Passwort lautet §',
  'Contraseña del router: §',
  'Mot de passe : §',
  'Senha do roteador: §',
  'Clé API : §',
  '**Password:** **§**',
  '*Password* (admin): `§`\r\n',
  'The wifi password is §',
  'DB_PASS=§',
  '| Password | § |',
  '| Host | User | Password |\r\n|---|---|---|\r\n| nas | admin | `§` |\r\n',
  'sshpass -p § ssh nas',
  "mysql -u root -p'§' shop",
  'curl -u admin:§ https://nas.test',
  'tool --password § --verbose',
  'tool --gateway-token §',
])('finds and redacts the credential in %j', (form) => {
  const text = form.replace('§', 'Trowel8841');
  expect(valuesIn(text)).toEqual(['Trowel8841']);
  expect(redact(text)).toBe(form.replace('§', '…'));
});

test.each([
  'token: required',
  'max_token: 128000',
  'Token: 200000tokens',
  'token: o200k_base',
  'token: claude-sonnet-4-20250514',
  '| `COHERE_API_KEY` | `cohere/command-a-plus-05-2026` |',
  'token: color-blue-500',
  'token: 0x12ab34cd56ef',
  'token: accessToken2',
  'token: abc123def456',
  'commit: 9f8e7d6c5b4a',
  'password: sha256:9f8e7d6c5b4a',
  'The password is base64-encoded.',
  'Password: argon2id',
  'Password: 8-64 characters',
  'password: hashPassword(input1)',
  'password: config.db2.password',
  'Password: $DB_PASSWORD',
  'Password: see 1Password',
  '1Password: Family2024',
  'Password: 2026-03-04',
  'Login: Google / OAuth2',
  'Login: admin / dashboard',
  'Second pass: phase2',
  'PWD=/srv/app2024',
  'mysql -u root -p shop2024',
  'docker run -p 8080:8080 app',
  'curl -u user:password https://nas.test',
  '| Password | Required |\n|---|---|\n| string | yes |',
  '| Password |\n|---|\n\n| Room |\n|---|\n| Potting1204 |',
  '![](https://cover.test/badge.svg?token=KxR95XT3NQ)',
])('leaves %j alone', (text) => {
  expect(valuesIn(text)).toEqual([]);
});

describe('no output repeats a credential', () => {
  const BODY = 'bWFkZSB1cCBrZXkgYm9keSBmb3IgYSB0ZXN0';
  const [begin, end] = ['BEGIN', 'END'].map((word) => `-----${word} OPENSSH PRIVATE KEY-----`);
  test.for([
    `${begin}\n${BODY}\nQQ==\n${end}`,
    `${begin}\r\n${BODY}\r\n${BODY}`,
    `${begin}\\n${BODY}\\n${end}`,
    `${begin} ${BODY.slice(0, 9)}`,
  ])('a private key is hidden whole (%#)', (key) => {
    expect(redact(`Use ${key}`)).toBe('Use …');
  });

  test.for(['*hunter2hunter2', '!hunter2hunter2 x', '|hunter2hunter2'])(
    'nor does a fault in YAML at %s',
    (value) => {
      const yaml = `password: ${value}\n`;
      const results = [parseYaml(yaml, 0), parseJsYaml(yaml, 0)];
      expect(results.some(({ error }) => error)).toBe(true);
      expect(results.map(({ error }) => error).join()).not.toContain('hunter2');
    },
  );
});
